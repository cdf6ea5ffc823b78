"""The inspector, and the keys that change a record or save something."""

import re
import threading
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from itertools import count
from os.path import commonprefix
from pathlib import Path
from typing import Any

from rich.text import Text
from textual import work
from textual.app import App

from factcheck.checker import Checker
from factcheck.errors import FactcheckError, RecordError
from factcheck.inspector.dialogs import Editor, Notice
from factcheck.inspector.main import MainScreen
from factcheck.inspector.session import Entry, Session
from factcheck.inspector.words import flag_at
from factcheck.records import Span
from factcheck.review import Draft
from factcheck.stages import Checked
from factcheck.stream.files import require_new_file
from factcheck.syntax.phrases import has_letters
from factcheck.syntax.sentences import split_sentences
from factcheck.view.formats import count_totals, html_page
from factcheck.view.text import inert

CHECKING = "edited; checking…"


class Inspector(App[None]):
    ENABLE_COMMAND_PALETTE = False

    def __init__(self, session: Session, checker: Checker) -> None:
        super().__init__()
        self.session, self.checker = session, checker
        self.main = MainScreen(session, checker)
        self._one_check_at_a_time = threading.Lock()

    def get_default_screen(self) -> MainScreen:
        return self.main

    def action_accept(self) -> None:
        found = self.main.at_cursor()
        flag = flag_at(self.session.shown(found[0]), found[1]) if found else None
        if not found or not flag or "correction" not in flag:
            self.main.say("There is no correction here. e edits the sentence.")
            return
        self._change(found[0].corrected(flag))

    def action_edit(self) -> None:
        if not (found := self.main.at_cursor()):
            return
        summary = found[0].texts.summary
        start, end = next(
            bounds for bounds in split_sentences(summary) if bounds[1] > found[1]["start"]
        )
        shown = inert(summary[start:end], keep_lines=True)

        def edited(text: str | None) -> None:
            draft = self.session.entry.draft
            if draft and text not in (None, shown):
                self._change(draft.edited(*_difference(summary[start:end], str(text), start)))

        self.push_screen(Editor("edit the sentence", shown), edited)

    def action_decide(self, wrong: bool) -> None:
        """The same key again takes the mark away."""
        if found := self.main.at_cursor():
            draft, word = found
            span = flag_at(self.session.shown(draft), word) or word
            self._change(draft.decided(span, None if draft.decision(span) == wrong else wrong))

    def action_reviewed(self) -> None:
        if not (draft := self.session.entry.draft):
            return
        if draft.unchecked:
            self.main.say("The edited text is not checked yet.")
            return
        left = sum(draft.decision(flag) is None for flag in self.session.check(draft)["flags"])
        if left and not draft.complete:
            self.main.say(f"Flags left, hidden ones included: {left}. Fix each, or press w or o.")
            return
        self._change(replace(draft, complete=not draft.complete))

    def action_undo(self) -> None:
        if not self.session.entry.changed:
            self.main.say("This record has nothing to undo.")
            return
        self.session.entry.changed.pop()
        self._refresh_check()

    def action_save(self, then: Callable[[], Any] = lambda: None) -> None:
        def save(name: str | Path | None) -> None:
            if not name:
                return
            try:
                path = self.session.output or require_new_file(Path(str(name).strip()).expanduser())
                self.session.save(path)
            except (OSError, FactcheckError) as error:
                self.session.output = None
                self.main.say(f"Not saved: {error}. Press s to name another file.")
                return
            self.main.say(f"Saved {len(self.session.entries)} records to {path}")
            self.main.draw()
            then()

        if self.session.output:
            save(self.session.output)
        else:
            self.push_screen(Editor("save to", "reviewed.jsonl"), save)

    def action_export_svg(self) -> None:
        self._export("svg", self.export_screenshot(title="fc-show -i"))

    def action_export_html(self) -> None:
        entry, totals = self.session.entry, Counter[str]()
        if (draft := entry.draft) and draft.unchecked:
            self.main.say("The edited text is not checked yet.")
            return
        checked = (
            Checked(draft.texts, self.session.shown(draft), draft.attention) if draft else None
        )
        count_totals(totals, checked)
        self._export("html", "\n".join(html_page([(entry.outcome, checked)], totals, "all")))

    async def action_quit(self) -> None:
        def answered(key: str | None) -> None:
            if key == "s":
                self.action_save(then=self.exit)
            elif key == "d":
                self.exit()

        if not self.session.is_unsaved:
            self.exit()
            return
        question = Text("Some changes are not saved.\n\ns  save and quit\nd  discard them and quit")
        self.push_screen(Notice("quit?", question, "s", "d"), answered)

    def _export(self, suffix: str, content: str) -> None:
        names = (Path(f"factcheck-{number}.{suffix}") for number in count(1))
        path = next(name for name in names if not name.exists())
        try:
            path.write_text(content, encoding="utf-8")
        except OSError as error:
            self.main.say(f"Not saved: {error}")
            return
        self.main.say(f"Saved {path}")

    def _change(self, draft: Draft) -> None:
        if not has_letters(draft.texts.summary):
            self.main.say("A summary cannot be empty.")
            return
        self.session.entry.changed.append(draft)
        self._refresh_check()

    def _refresh_check(self) -> None:
        entry = self.session.entry
        if entry.changed and entry.changed[-1].unchecked:
            entry.changed[-1] = replace(entry.changed[-1], unchecked=CHECKING)
            self._check(entry, entry.changed[-1])
        self.main.draw()

    @work(thread=True)
    def _check(self, entry: Entry, draft: Draft) -> None:
        texts = draft.texts
        with self._one_check_at_a_time:
            try:
                check = self.checker.check(texts.source, texts.summary, texts.question)
                result: dict[str, Any] = {"check": check, "unchecked": ""}
            except (FactcheckError, RecordError) as error:
                result = {"unchecked": inert(str(error))}
        if self.is_running:
            self.call_from_thread(self._checked, entry, draft, result)

    def _checked(self, entry: Entry, draft: Draft, result: dict[str, Any]) -> None:
        """The result is for a text, so it serves each later draft that still has that text."""
        entry.changed = [
            replace(one, **result) if one.texts == draft.texts and one.unchecked else one
            for one in entry.changed
        ]
        self.main.draw()


def _difference(old: str, new: str, offset: int) -> tuple[Span, str]:
    """Only the words that changed, so that decisions on the rest of the sentence stand."""
    before, after = (re.findall(r"\s+|\S+", text) for text in (old, new))
    same = commonprefix([before, after])
    ending = commonprefix([before[len(same) :][::-1], after[len(same) :][::-1]])
    head, tail = len("".join(same)), len("".join(ending))
    return Span(start=offset + head, end=offset + len(old) - tail), new[head : len(new) - tail]
