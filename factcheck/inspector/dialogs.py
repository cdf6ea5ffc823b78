"""Small screens that ask one thing."""

from collections.abc import Callable
from typing import ClassVar

from rich.console import RenderableType
from rich.style import Style
from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.screen import ModalScreen
from textual.widgets import Static, TextArea

from factcheck.inspector.canvas import Canvas

SORT = "sort"


class Dialog(ModalScreen):
    DEFAULT_CSS = """
    Dialog { align: center middle }
    Dialog > * { width: 90%; max-width: 100;
        border: round $primary; padding: 0 1; background: $surface }
    Dialog > VerticalScroll, Dialog > TextArea { height: auto; max-height: 100% }
    Dialog > Canvas { height: 90% }
    """
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "dismiss")]


class Notice(Dialog):
    """Closes with one of `answers`, which are keys."""

    def __init__(self, title: str, body: RenderableType, *answers: str) -> None:
        super().__init__()
        self._heading, self._body, self._answers = title, body, answers

    def compose(self) -> ComposeResult:
        with VerticalScroll() as box:
            box.border_title, box.border_subtitle = self._heading, "Esc closes"
            yield Static(self._body, markup=False)

    def on_key(self, event: events.Key) -> None:
        if event.character in self._answers:
            event.stop()
            self.dismiss(event.character)


class _Field(TextArea):
    """Takes these keys in their turn. Bindings can run out of order with fast typing."""

    def on_key(self, event: events.Key) -> None:
        if event.key == "enter":
            event.stop().prevent_default()
            self.screen.dismiss(self.text)
        elif event.key == "backspace":
            event.stop().prevent_default()
            self.action_delete_left()


class Editor(Dialog):
    def __init__(self, title: str, text: str) -> None:
        super().__init__()
        self._heading, self._text = title, text

    def compose(self) -> ComposeResult:
        area = _Field(self._text, highlight_cursor_line=False)
        area.border_title, area.border_subtitle = self._heading, "Enter keeps, Esc cancels"
        yield area

    def on_mount(self) -> None:
        area = self.query_one(TextArea)
        area.move_cursor(area.document.end)


class Picker(Dialog):
    """Closes with the number of the chosen line, or with SORT."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up", "move(-1)"),
        Binding("down", "move(1)"),
        Binding("pageup", "move(-15)"),
        Binding("pagedown", "move(15)"),
        Binding("enter", "choose"),
        Binding("s", "sort"),
        Binding("q", "dismiss"),
    ]

    def __init__(
        self, title: str, count: int, line: Callable[[int], Text], chosen: int, sorts: bool = False
    ) -> None:
        super().__init__()
        self._heading, self._count, self._line = title, count, line
        self._chosen, self._sorts = chosen, sorts

    def compose(self) -> ComposeResult:
        canvas = Canvas()
        canvas.border_title = self._heading
        canvas.border_subtitle = f"Enter opens, {'s sorts, ' * self._sorts}Esc closes"
        yield canvas

    def on_canvas_resized(self) -> None:
        self.action_move(0)

    def on_canvas_pointed(self, event: Canvas.Pointed) -> None:
        event.stop()
        if event.clicked and event.item is not None:
            self.dismiss(event.item)

    def action_move(self, step: int) -> None:
        self._chosen = min(max(0, self._chosen + step), self._count - 1)
        canvas = self.query_one(Canvas)
        canvas.show(self._count, self._marked_line)
        canvas.reveal(self._chosen)

    def action_choose(self) -> None:
        self.dismiss(self._chosen)

    def action_sort(self) -> None:
        if self._sorts:
            self.dismiss(SORT)

    def _marked_line(self, number: int) -> Text:
        is_chosen = number == self._chosen
        line = Text.assemble("▸ " if is_chosen else "  ", self._line(number))
        line.stylize(Style(reverse=is_chosen, meta={"item": number}))
        return line
