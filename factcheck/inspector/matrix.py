"""The word-by-record heatmap, with a tooltip, a filter, zoom and pan."""

from typing import ClassVar

from rich.cells import set_cell_size
from rich.style import Style
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.screen import ModalScreen
from textual.widgets import Static

from factcheck.inspector.canvas import Canvas
from factcheck.records import Attention, Texts
from factcheck.view.attention import attention_legend, cell_text, fitted, record_label
from factcheck.view.text import inert

# Columns for each word. Under the widest, words are written downwards.
_ZOOMS = (1, 2, 4, 9)
_START_ZOOM = 1
_START_RANGE = (0.15, 1.0)
_HEAD_LINES = 6
_KEYS = "arrows pan  + - zoom  [ ] lowest  { } highest  0 reset  S save  Esc close"


class MatrixScreen(ModalScreen):
    """Its rows are the records with a weight in range for some word in view."""

    DEFAULT_CSS = """
    MatrixScreen { background: $background }
    MatrixScreen Canvas { height: 1fr }
    MatrixScreen Static { height: auto; text-wrap: nowrap; text-overflow: ellipsis }
    """
    _zoom: int
    _low: float
    _high: float
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "move(-1, 0)"),
        Binding("right", "move(1, 0)"),
        Binding("up", "move(0, -1)"),
        Binding("down", "move(0, 1)"),
        Binding("pageup", "page(-1)"),
        Binding("pagedown", "page(1)"),
        Binding("plus,equals_sign", "zoom(1)"),
        Binding("minus", "zoom(-1)"),
        Binding("left_square_bracket", "narrow(-0.05, 0)"),
        Binding("right_square_bracket", "narrow(0.05, 0)"),
        Binding("left_curly_bracket", "narrow(0, -0.05)"),
        Binding("right_curly_bracket", "narrow(0, 0.05)"),
        Binding("0", "reset"),
        Binding("S", "app.export_svg"),
        Binding("escape,q,m", "dismiss"),
    ]

    def __init__(self, texts: Texts, attention: Attention, word: int) -> None:
        super().__init__()
        self._weights, self._opened_at = attention["weights"], word
        self._words = [
            inert(texts.summary[one["start"] : one["end"]]) for one in attention["words"]
        ]
        self._labels = [record_label(texts.source, record) for record in attention["records"]]
        self._rows: list[int] = []
        self._reset()

    def compose(self) -> ComposeResult:
        yield Static(id="words", markup=False)
        yield Canvas()
        yield Static(id="tooltip", markup=False)

    def on_canvas_resized(self) -> None:
        self._draw()

    def on_canvas_pointed(self, event: Canvas.Pointed) -> None:
        event.stop()
        if isinstance(event.item, tuple | list):
            if event.clicked:
                self._word, self._record = event.item
                self._draw()
            self._explain(*event.item)

    def action_move(self, words: int, rows: int) -> None:
        self._word = min(max(0, self._word + words), len(self._words) - 1)
        if rows and self._rows:
            place = self._rows.index(self._record) if self._record in self._rows else 0
            self._record = self._rows[min(max(0, place + rows), len(self._rows) - 1)]
        elif words:
            self._follow_word()
        self._draw()

    def action_page(self, pages: int) -> None:
        self._first += pages * self._columns
        self.action_move(pages * self._columns, 0)

    def action_zoom(self, step: int) -> None:
        self._zoom = min(max(0, self._zoom + step), len(_ZOOMS) - 1)
        self._draw()

    def action_narrow(self, low: float, high: float) -> None:
        self._low = round(min(max(0, self._low + low), self._high), 2)
        self._high = round(min(max(self._low, self._high + high), 1), 2)
        self._draw()

    def action_reset(self) -> None:
        self._reset()
        self._draw()

    def _reset(self) -> None:
        self._zoom, (self._low, self._high) = _START_ZOOM, _START_RANGE
        self._word, self._first = self._opened_at, max(0, self._opened_at - 5)
        self._follow_word()

    def _follow_word(self) -> None:
        row = self._weights[self._word]
        self._record = row.index(max(row))

    @property
    def _label_width(self) -> int:
        return min(40, self.size.width * 3 // 8)

    @property
    def _columns(self) -> int:
        return max(1, (self.size.width - self._label_width - 3) // _ZOOMS[self._zoom])

    def _draw(self) -> None:
        first = min(max(self._first, self._word - self._columns + 1, 0), self._word)
        self._first, view = first, range(first, min(first + self._columns, len(self._words)))
        self._rows = [
            record
            for record in range(len(self._labels))
            if any(self._is_shown(word, record) for word in view)
        ]
        self.query_one("#words", Static).update(self._head(view))
        canvas = self.query_one(Canvas)
        canvas.show(len(self._rows), lambda number: self._line(self._rows[number], view))
        if self._record in self._rows:
            canvas.reveal(self._rows.index(self._record))
        self._explain(self._word, self._record)

    def _is_shown(self, word: int, record: int) -> bool:
        weight = self._weights[word][record]
        return weight > 0 and self._low <= weight <= self._high

    def _head(self, view: range) -> Text:
        width = _ZOOMS[self._zoom]
        is_across = self._zoom == len(_ZOOMS) - 1
        lines = []
        for depth in range(1 if is_across else _HEAD_LINES):
            line = Text(" " * (self._label_width + 1))
            for word in view:
                letters = self._words[word][:_HEAD_LINES].rjust(_HEAD_LINES)[depth]
                text = self._words[word][: width - 1] if is_across else letters
                line.append(
                    set_cell_size(text, width), "bold reverse" if word == self._word else ""
                )
            lines.append(line)
        return Text("\n").join(lines)

    def _line(self, record: int, view: range) -> Text:
        is_chosen, width = record == self._record, _ZOOMS[self._zoom]
        line = Text.assemble(
            (fitted(self._labels[record], self._label_width), "bold reverse" * is_chosen), " "
        )
        for word in view:
            weight = self._weights[word][record] if self._is_shown(word, record) else 0
            cell = cell_text(weight, width)
            if is_chosen and word == self._word:
                cell = Text("◆".center(width), "bold")
            cell.stylize(Style(meta={"item": (word, record)}))
            line.append(cell)
        return line

    def _explain(self, word: int, record: int) -> None:
        weight = self._weights[word][record]
        tooltip = Text.assemble(
            (f"{weight:.2f}  “{self._words[word]}”", "bold"),
            f" → {self._labels[record]}\n",
            attention_legend(f"{self._low:.2f} to {self._high:.2f}"),
            (f"\n{_KEYS}", "dim"),
        )
        self.query_one("#tooltip", Static).update(tooltip)
