"""A scrolling pane that draws only the lines in view."""

from collections.abc import Callable

from rich.text import Text
from textual import events
from textual.geometry import Region, Size
from textual.message import Message
from textual.scroll_view import ScrollView
from textual.strip import Strip


class Canvas(ScrollView, can_focus=False, inherit_bindings=False):
    """A part of a line that has `item` in its style's meta can be pointed at."""

    DEFAULT_CSS = (
        "Canvas { overflow-x: hidden; scrollbar-size-vertical: 1; scrollbar-gutter: stable }"
    )

    class Pointed(Message):
        def __init__(self, canvas: "Canvas", item: object, clicked: bool) -> None:
            super().__init__()
            self.canvas, self.item, self.clicked = canvas, item, clicked

    class Resized(Message):
        pass

    _line: Callable[[int], Text] = staticmethod(lambda _number: Text())

    @property
    def width(self) -> int:
        return max(10, self.scrollable_content_region.width)

    def show(self, count: int, line: Callable[[int], Text]) -> None:
        self._line, self.virtual_size = line, Size(self.width, count)
        self.refresh()

    def wrapped(self, text: Text) -> list[Text]:
        return list(text.wrap(self.app.console, self.width))

    def reveal(self, first: int, count: int = 1) -> None:
        region = Region(0, first, 1, min(count, max(1, self.size.height)))
        self.call_after_refresh(self.scroll_to_region, region, animate=False, immediate=True)

    def render_line(self, y: int) -> Strip:
        number = y + self.scroll_offset.y
        text = self._line(number) if number < self.virtual_size.height else Text()
        strip = Strip(text.render(self.app.console)).apply_style(self.rich_style)
        return strip.crop_extend(0, self.width, self.rich_style)

    def on_resize(self) -> None:
        self.post_message(self.Resized())

    def on_mouse_move(self, event: events.MouseMove) -> None:
        self.post_message(self.Pointed(self, event.style.meta.get("item"), clicked=False))

    def on_click(self, event: events.Click) -> None:
        self.post_message(self.Pointed(self, event.style.meta.get("item"), clicked=True))
