"""A summary shaded by the chance of error, with its flags in numbered brackets."""

from collections.abc import Sequence
from itertools import groupby
from typing import Any

from rich.style import Style
from rich.text import Text

from factcheck.records import Check, Span
from factcheck.view.text import inert

# Each shade sets both colours and is darker than the last, so that the scale reads on dark and
# light terminals, and without telling hues apart.
SHADES = (
    (0.20, "color(16) on color(230)"),
    (0.40, "color(16) on color(222)"),
    (0.60, "color(16) on color(208)"),
    (0.80, "color(231) on color(124)"),
)
_BOX = "bold color(231) on color(160)"


def error_shades(check: Check) -> list[tuple[Span, str]]:
    judged: list[Any] = [*check.get("units", ()), *check["flags"]]
    return [
        (unit, shade(unit["score"])) for unit in sorted(judged, key=lambda unit: -unit["score"])
    ]


def heatmap(
    summary: str,
    check: Check,
    layers: Sequence[tuple[Span, str]],
    marks: Sequence[tuple[Span, Style]] = (),
) -> Text:
    """Later `layers` cover earlier ones. `marks` are laid over them."""
    shades: list[Any] = [""] * len(summary)
    overlays: list[Any] = [""] * len(summary)
    for styles, spans in ((shades, layers), (overlays, marks)):
        for span, style in spans:
            styles[span["start"] : span["end"]] = [style] * (span["end"] - span["start"])
    text = Text()

    def add(start: int, end: int, emphasis: str = "") -> None:
        for (style, mark), run in groupby(range(start, end), lambda at: (shades[at], overlays[at])):
            part = inert("".join(summary[place] for place in run), keep_lines=True)
            text.append(part, f"{style} {emphasis}".strip())
            text.stylize(mark, len(text) - len(part))

    reached = 0
    for number, flag in enumerate(check["flags"], 1):
        add(reached, flag["start"])
        text.append("⟦", _BOX)
        add(flag["start"], flag["end"], "bold")
        text.append(f"⟧{superscript(number)}", _BOX)
        reached = flag["end"]
    add(reached, len(summary))
    return text


def shade(score: float) -> str:
    return next((style for least, style in reversed(SHADES) if 1 - score >= least), "")


def legend() -> Text:
    text = Text("chance of error: ")
    for least, style in SHADES:
        text.append(f" {least:.0%}+ ", style)
    return text


def superscript(number: int) -> str:
    return str(number).translate(str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹"))
