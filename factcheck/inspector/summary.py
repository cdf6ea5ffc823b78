"""The pane with the summary, and the cursor that moves over its words."""

from bisect import bisect_right

from rich.style import Style
from rich.text import Text

from factcheck.attn.matrix import find_words
from factcheck.inspector.canvas import Canvas
from factcheck.records import Check, Span
from factcheck.review import Draft
from factcheck.view.attention import attention_legend, attention_shades
from factcheck.view.heatmap import error_shades, heatmap, legend


class SummaryPane(Canvas):
    words: tuple[Span, ...] = ()
    cursor = 0
    by_attention = True
    _lines: tuple[Text, ...] = ()
    # Each word's line, and its column there.
    _places: dict[int, tuple[int, int]]

    @property
    def word(self) -> Span | None:
        return self.words[self.cursor] if self.words else None

    def draw(self, draft: Draft, check: Check) -> None:
        summary, attention = draft.texts.summary, draft.attention if self.by_attention else None
        self.words = tuple(find_words(summary))
        marks = [
            (word, Style(underline=wrong is True, italic=wrong is False, meta={"item": number}))
            for number, word in enumerate(self.words)
            for wrong in [draft.decision(word)]
        ]
        shades = attention_shades(attention) if attention else error_shades(check)
        self.border_subtitle = attention_legend() if attention else legend()
        self._lines = tuple(self.wrapped(heatmap(summary, check, shades, marks)))
        self._places = {
            _item(span.style): (row, span.start)
            for row, line in enumerate(self._lines)
            for span in reversed(line.spans)
        }
        self.move_to(self.cursor)

    def draw_failure(self, message: Text) -> None:
        self.words, self._lines, self.border_subtitle = (), tuple(self.wrapped(message)), ""
        self.show(len(self._lines), self._lines.__getitem__)

    def move_to(self, number: int) -> None:
        if self.words:
            self.cursor = min(max(0, number), len(self.words) - 1)
            self.reveal(self._places[self.cursor][0])
        self.show(len(self._lines), self._line_with_cursor)

    def move_to_offset(self, offset: int) -> None:
        self.move_to(bisect_right([word["end"] for word in self.words], offset))

    def move_lines(self, step: int) -> None:
        """To the nearest word on the next line that has one."""
        if self.words:
            row, column = self._places[self.cursor]
            ahead = [
                (abs(line - row - step), abs(place - column), number)
                for number, (line, place) in self._places.items()
                if number >= 0 and (line - row) * step > 0
            ]
            self.move_to(min(ahead)[-1] if ahead else self.cursor)

    def _line_with_cursor(self, row: int) -> Text:
        line = self._lines[row].copy()
        for span in self._lines[row].spans:
            if _item(span.style) == self.cursor:
                line.stylize("bold underline black on bright_green", span.start, span.end)
        return line


def _item(style: str | Style) -> int:
    return style.meta.get("item", -1) if isinstance(style, Style) else -1
