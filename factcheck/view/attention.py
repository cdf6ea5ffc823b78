"""ErrorSpotter's two heatmaps: words shaded by their highest attention, and words by records."""

from collections.abc import Iterator, Sequence
from typing import Any

from rich.cells import cell_len
from rich.text import Text

from factcheck.records import Attention, Source, Span, Texts, overlap
from factcheck.sources import is_pointer, quote
from factcheck.view.text import inert

# From light to deep blue. The marks say the same without colour.
LEVELS = (
    (0.05, "·", "color(16)", "color(195)"),
    (0.20, "░", "color(16)", "color(153)"),
    (0.40, "▒", "color(16)", "color(111)"),
    (0.60, "▓", "color(231)", "color(33)"),
    (0.80, "█", "color(231)", "color(27)"),
)
_MOST_ROWS = 7
_MOST_FACT_WORDS = 5
_LEAST_SHOWN = 0.2


def attention_shades(attention: Attention) -> list[tuple[Span, str]]:
    return [
        (word, f"{ink} on {paper}")
        for word, row in zip(attention["words"], attention["weights"], strict=True)
        for highest in [max(row, default=0)]
        for least, _, ink, paper in LEVELS
        if highest >= least
    ]


def cell_text(weight: float, width: int) -> Text:
    """In one blue, which shows on dark and light, as the marks carry the weight."""
    marks = [mark for least, mark, _, _ in LEVELS if weight >= least]
    return Text.assemble(((marks[-1] if marks else "·" if weight else " ") * width, "color(33)"))


def attention_legend(title: str = "highest attention") -> Text:
    text = Text(f"{title}: ")
    for least, mark, ink, paper in LEVELS:
        text.append(f"{mark} {least:.2f}+ ", f"{ink} on {paper}")
    return text


def record_label(source: Source, record: Any) -> str:
    """A supplied record may have any shape."""
    if isinstance(record, dict) and record.keys() >= {"type", "value"}:
        return inert(
            " ".join(
                str(part)
                for name in ("entity", "type", "value")
                if (part := record.get(name)) is not None
            )
        )
    return inert(quote(source, record) if is_pointer(source, record) else str(record))


def fitted(label: str, width: int) -> str:
    """A fact loses its first words if need be, since its type and value stand last."""
    while cell_len(label) > width and 1 < label.count(" ") <= _MOST_FACT_WORDS:
        label = label.partition(" ")[2]
    text = Text(label)
    text.truncate(width, overflow="ellipsis")
    text.align("right", width)
    return text.plain


def matrix(
    texts: Texts, attention: Attention, sentence: Span, flags: Sequence[Span], width: int
) -> Iterator[Text]:
    """One sentence, in strips that fit `width`, each with the records that it attends to most."""
    label_width = max(12, min(40, width * 3 // 8))
    for strip in _strips(texts.summary, attention, sentence, width - label_width - 1):
        head = Text(" " * (label_width + 1), no_wrap=True)
        for number, word in strip:
            place = attention["words"][number]
            is_flagged = any(overlap(flag, place) for flag in flags)
            head.append(word, "bold red underline" if is_flagged else "bold").append(" ")
        yield head
        rows = [attention["weights"][number] for number, _ in strip]
        highest = {column: max(weights) for column, weights in enumerate(zip(*rows, strict=True))}
        ranked = sorted(highest, key=highest.__getitem__, reverse=True)[:_MOST_ROWS]
        for column in sorted(
            one for one in ranked if highest[one] >= _LEAST_SHOWN or one == ranked[0]
        ):
            label = record_label(texts.source, attention["records"][column])
            line = Text(fitted(label, label_width) + " ", no_wrap=True)
            for (_, word), row in zip(strip, rows, strict=True):
                weight = row[column] if row[column] >= LEVELS[0][0] else 0
                line.append(cell_text(weight, cell_len(word))).append(" ")
            yield line


def _strips(
    summary: str, attention: Attention, sentence: Span, width: int
) -> Iterator[list[tuple[int, str]]]:
    strip: list[tuple[int, str]] = []
    for number, place in enumerate(attention["words"]):
        if sentence["start"] <= place["start"] < sentence["end"]:
            word = inert(summary[place["start"] : place["end"]])
            if strip and sum(cell_len(text) + 1 for _, text in (*strip, (number, word))) > width:
                yield strip
                strip = []
            strip.append((number, word))
    if strip:
        yield strip
