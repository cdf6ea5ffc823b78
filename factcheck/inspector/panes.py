"""The main screen's parts: a summary, what is known of one word, and the source."""

from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Container
from textual.screen import Screen
from textual.widgets import Static

from factcheck.checker import Checker
from factcheck.inspector import keys, words
from factcheck.inspector.canvas import Canvas
from factcheck.inspector.session import Entry, Session
from factcheck.inspector.source import SourcePane
from factcheck.inspector.summary import SummaryPane
from factcheck.records import Span, overlap
from factcheck.tables.entities import Entity
from factcheck.tables.tokens import Token
from factcheck.view.report import NOT_CHECKED, VERDICTS, record_name
from factcheck.view.text import inert


class Panes(Screen, inherit_bindings=False):
    DEFAULT_CSS = """
    Panes > Static { height: 1; text-wrap: nowrap; text-overflow: ellipsis }
    Panes > #word { height: 3; padding: 0 1 }
    Panes > #hints { text-style: dim }
    Panes Canvas { border: round $primary; border-subtitle-color: $foreground;
        border-title-color: $foreground }
    SummaryPane { height: 3fr; padding-left: 1 }
    SourcePane { height: 2fr }
    Panes.-wide > Container { layout: horizontal }
    Panes.-wide SummaryPane { width: 3fr; height: 100% }
    Panes.-wide SourcePane { width: 2fr; height: 100% }
    """
    HORIZONTAL_BREAKPOINTS: ClassVar = [(0, "-narrow"), (130, "-wide")]  # type: ignore[misc]

    def __init__(self, session: Session, checker: Checker) -> None:
        super().__init__()
        self.session, self.checker = session, checker
        self.summary, self.source = SummaryPane(), SourcePane()
        self._opened: Entry | None = None
        self._names: list[Token] = []

    def compose(self) -> ComposeResult:
        yield Static(id="title", markup=False)
        yield Container(self.summary, self.source)
        yield Static(id="word", markup=False)
        yield Static(keys.HINTS, id="hints", markup=False)

    def on_canvas_resized(self) -> None:
        self.draw()

    def on_canvas_pointed(self, event: Canvas.Pointed) -> None:
        if event.canvas is not self.summary:
            return
        if not isinstance(event.item, int):
            self._describe(self.summary.word)
        elif event.clicked:
            self.summary.move_to(event.item)
            self.follow_cursor()
        else:
            self._describe(self.summary.words[event.item])

    def draw(self) -> None:
        session, entry = self.session, self.session.entry
        draft, is_new = entry.draft, entry is not self._opened
        place = f"{session.order.index(entry) + 1}/{len(session.order)}  "
        unsaved = "  unsaved" * session.is_unsaved
        self.query_one("#title", Static).update(
            Text.assemble(place, self.headline(entry), (unsaved, "bold"))
        )
        if is_new:
            source = draft.texts.source if draft else ""
            self.source.open(source, self.checker.read_data(source))
            self._opened, self.summary.cursor = entry, 0
        if draft:
            check = session.shown(draft)
            question = draft.texts.question
            self.summary.border_title = Text(f"Q: {inert(question)}" if question else "summary")
            self.summary.draw(draft, check)
            passages = self.source.data.read(draft.texts.summary) if self.source.data else ()
            self._names = [token for one in passages for token in one.tokens if token.entities]
            if is_new and check["flags"]:
                self.summary.move_to_offset(check["flags"][0]["start"])
        else:
            self.summary.draw_failure(Text(inert(entry.outcome.failure or "")))
        self.follow_cursor()

    def headline(self, entry: Entry) -> Text:
        draft, name = entry.draft, Text(record_name(entry.outcome), "bold")
        name.truncate(24, overflow="ellipsis")
        if not draft or draft.unchecked:
            return Text.assemble(NOT_CHECKED, "   ", name, f"  {draft.unchecked}" if draft else "")
        check = self.session.check(draft)
        hidden = len(check["flags"]) - len(self.session.shown(draft)["flags"])
        label, style = VERDICTS[check["verdict"]]
        return Text.assemble(
            (f"{label:14}", "bold" if self.app.no_color else style),
            f"  {check['score']:.2f}  ",
            name,
            f"  flags: {len(check['flags'])} under {check['threshold']:.2f}",
            f", {hidden} hidden" * bool(hidden),
            ("  reviewed" * draft.complete, "bold"),
        )

    def follow_cursor(self) -> None:
        draft, word = self.session.entry.draft, self.summary.word
        self._describe(word)
        if draft and word:
            pointers = words.evidence_of(draft, self.session.check(draft), word)
            self.source.point_at(pointers, self._entity_named(word))

    def _describe(self, word: Span | None) -> None:
        draft = self.session.entry.draft
        text = words.describe(draft, self.session.shown(draft), word) if draft and word else Text()
        self.query_one("#word", Static).update(text)

    def _entity_named(self, word: Span) -> Entity | None:
        here = (one for one in self._names if overlap(word, Span(start=one.start, end=one.end)))
        return next((token.entities[0] for token in here), None)
