"""The main screen, and the keys that move about and choose what is shown."""

from typing import Any, ClassVar

from rich.text import Text
from textual.binding import BindingType

from factcheck.inspector.dialogs import SORT, Notice, Picker
from factcheck.inspector.keys import BINDINGS, help_table
from factcheck.inspector.matrix import MatrixScreen
from factcheck.inspector.panes import Panes
from factcheck.inspector.source import entity_name
from factcheck.inspector.words import flag_at
from factcheck.records import Span
from factcheck.review import Draft
from factcheck.view.text import inert


class MainScreen(Panes, inherit_bindings=False):
    BINDINGS: ClassVar[list[BindingType]] = [*BINDINGS]

    def action_words(self, step: int) -> None:
        self.summary.move_to(self.summary.cursor + step)
        self.follow_cursor()

    def action_lines(self, step: int) -> None:
        self.summary.move_lines(step)
        self.follow_cursor()

    def action_source(self, pages: int) -> None:
        pane = self.source
        pane.scroll_relative(y=pages * max(1, pane.size.height - 1), animate=False)

    def action_flags(self, step: int) -> None:
        if (found := self.at_cursor()) and (flags := self.session.shown(found[0])["flags"][::step]):
            here = (flag_at(self.session.shown(found[0]), found[1]) or found[1])["start"]
            following = next(
                (flag for flag in flags if (flag["start"] - here) * step > 0), flags[0]
            )
            self.summary.move_to_offset(following["start"])
            self.follow_cursor()

    def action_records(self, step: int) -> None:
        order = self.session.order
        self._open(min(max(0, order.index(self.session.entry) + step), len(order) - 1))

    def action_list(self, chosen: int | None = None) -> None:
        order = self.session.order

        def picked(answer: Any) -> None:
            if answer == SORT:
                self.session.sort()
                self.draw()
                self.action_list(0)
            elif answer is not None:
                self._open(answer)

        title = "records, worst first" if self.session.is_sorted else "records"
        chosen = order.index(self.session.entry) if chosen is None else chosen
        picker = Picker(
            title, len(order), lambda number: self.headline(order[number]), chosen, True
        )
        self.app.push_screen(picker, picked)

    def action_entities(self) -> None:
        pane = self.source
        if not pane.entity:
            self.say("This source is text, so it has no tables.")
            return
        entities = sorted(
            pane.entities, key=lambda one: (one.side or "~", not one.is_group, one.name)
        )
        names = [Text(inert(entity_name(entity))) for entity in entities]
        self.app.push_screen(
            Picker("entities", len(names), names.__getitem__, entities.index(pane.entity)),
            lambda number: None if number is None else pane.point_at((), entities[number]),
        )

    def action_matrix(self) -> None:
        found = self.at_cursor()
        if not found or not (attention := found[0].attention) or not attention["words"]:
            self.say("This record has no attention. fc-attn adds it.")
            return
        after = sum(word["end"] <= found[1]["start"] for word in attention["words"])
        self.app.push_screen(
            MatrixScreen(found[0].texts, attention, min(after, len(attention["words"]) - 1))
        )

    def action_help(self) -> None:
        self.app.push_screen(Notice("keys", help_table(), "?", "q"))

    def action_colours(self) -> None:
        self.summary.by_attention ^= True
        self.draw()

    def action_threshold(self, step: float) -> None:
        draft = self.session.entry.draft
        if not draft or "units" not in draft.check:
            self.say("Another threshold needs the units. Check without --brief.")
            return
        self.session.threshold = round(
            min(max(0, self.session.check(draft)["threshold"] + step), 1), 2
        )
        self.draw()

    def action_unsupported(self) -> None:
        self.session.hides_unsupported ^= True
        self.draw()

    def at_cursor(self) -> tuple[Draft, Span] | None:
        draft, word = self.session.entry.draft, self.summary.word
        return (draft, word) if draft and word else None

    def _open(self, number: int) -> None:
        self.session.entry = self.session.order[number]
        self.draw()

    def say(self, message: str) -> None:
        self.notify(inert(message), markup=False)
