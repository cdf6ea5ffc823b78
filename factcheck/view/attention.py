"""ErrorSpotter's two heatmaps: words shaded by their highest attention, and words by records."""

from collections.abc import Iterator, Sequence
from typing import Any

from rich.cells import cell_len
from rich.text import Text

from factcheck.records import Attention, Source, Span, Texts
from factcheck.sources import quote
from factcheck.view.text import inert

# From light to deep blue. The marks say the same without colour.
LEVELS = (
    (0.05, "·", "color(16) on color(195)"),
    (0.20, "░", "color(16) on color(153)"),
    (0.40, "▒", "color(16) on color(75)"),
    (0.60, "▓", "color(231) on color(26)"),
    (0.80, "█", "color(231) on color(18)"),
)
_MOST_ROWS = 7
_LEAST_SHOWN = 0.2


def level(weight: float) -> tuple[str, str]:
    return next(
        ((mark, style) for least, mark, style in reversed(LEVELS) if weight >= least), (" ", "")
    )


def attention_shades(attention: Attention) -> list[tuple[Span, str]]:
    rows = zip(attention["words"], attention["weights"], strict=True)
    return [(word, level(max(row, default=0))[1]) for word, row in rows]


def attention_legend() -> Text:
    text = Text("highest attention: ")
    for least, mark, style in LEVELS:
        text.append(f" {mark} {least:.2f}+ ", style)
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
    try:
        return inert(quote(source, record))
    except (LookupError, TypeError):
        return inert(str(record))


def fitted(label: str, width: int) -> str:
    """Cut at the start if need be, since a record's type and value stand last."""
    if cell_len(label) > width:
        is_sentence = label.count(" ") > 5
        while cell_len(label) >= width:
            label = label[:-1] if is_sentence else label[1:]
        label = f"{label}…" if is_sentence else f"…{label}"
    return " " * (width - cell_len(label)) + label


def matrix(
    texts: Texts, attention: Attention, sentence: Span, flags: Sequence[Span], width: int
) -> Iterator[Text]:
    """One sentence, in strips that fit `width`, each with the records that it attends to most."""
    label_width = max(12, min(40, width * 3 // 8))
    for strip in _strips(texts.summary, attention, sentence, width - label_width - 1):
        head = Text(" " * (label_width + 1), no_wrap=True)
        for number, word in strip:
            place = attention["words"][number]
            is_flagged = any(
                flag["start"] < place["end"] and place["start"] < flag["end"] for flag in flags
            )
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
                mark, style = level(row[column])
                line.append(
                    mark * cell_len(word),
                    style.replace("color(16) on ", "").replace("color(231) on ", ""),
                )
                line.append(" ")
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
