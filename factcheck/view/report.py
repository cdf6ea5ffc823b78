"""One record on the terminal: its verdict, its heatmap, and each flag with its evidence."""

from collections.abc import Sequence
from functools import cache
from typing import Any

from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from factcheck.records import Flag, Pointer, Source, Span, Texts
from factcheck.sources import quote
from factcheck.stages import Checked
from factcheck.stream.runner import Outcome
from factcheck.syntax.sentences import split_sentences
from factcheck.view.attention import attention_legend, attention_shades, matrix
from factcheck.view.console import console, draw
from factcheck.view.heatmap import error_shades, heatmap, legend, superscript
from factcheck.view.text import inert

VERDICTS = {
    "consistent": ("✓ consistent", "bold green"),
    "inconsistent": ("✗ inconsistent", "bold red"),
}
NOT_CHECKED = ("! not checked", "bold yellow")


def draw_outcome(outcome: Outcome, checked: Checked | None, matrices: str) -> None:
    if checked:
        _draw_legend(bool(checked.attention))
        draw(*check_parts(outcome, checked, matrices, console().width), "")
    else:
        draw(*failure_parts(outcome), "")


def check_parts(outcome: Outcome, checked: Checked, matrices: str, width: int) -> list[Any]:
    """With attention, the words are shaded by that."""
    texts, check, attention = checked
    scores = f"score {check['score']:.2f}, threshold {check['threshold']:.2f}"
    note = scores if check.get("sentences", True) else "makes no claim"
    name = (record_name(outcome), "bold")
    title = Text.assemble(VERDICTS[check["verdict"]], "  ", name, "  ", (note, "dim"))
    shades = attention_shades(attention) if attention else error_shades(check)
    body: list[Text | Table] = [heatmap(texts.summary, check, shades)]
    if texts.question:
        body.insert(0, Text(f"Q: {inert(texts.question)}", "dim"))
    if check["flags"]:
        body.append(_findings(texts, check["flags"]))
    if attention:
        for sentence in _matrix_sentences(checked, matrices):
            body += [Text(" "), *matrix(texts, attention, sentence, check["flags"], width - 2)]
    return [title, *map(_indented, body)]


def failure_parts(outcome: Outcome) -> list[Any]:
    title = Text.assemble(NOT_CHECKED, "  ", (record_name(outcome), "bold"))
    return [title, _indented(Text(inert(outcome.failure or "")))]


def _matrix_sentences(checked: Checked, which: str) -> Sequence[Span]:
    every = [Span(start=start, end=end) for start, end in split_sentences(checked.texts.summary)]
    worst = sorted(checked.check["sentences"], key=lambda sentence: sentence["score"])[:1]
    return every if which == "all" else () if which == "none" else worst or every[:1]


@cache
def _draw_legend(of_attention: bool) -> None:
    """Once, and only where there are shades to explain."""
    if of_attention:
        draw(attention_legend(), "")
    elif console().color_system and not console().no_color:
        draw(legend(), "")


def _indented(content: Text | Table) -> Padding:
    return Padding(content, (0, 0, 0, 2), expand=False)


def _findings(texts: Texts, flags: list[Flag]) -> Table:
    rows = Table.grid(padding=(0, 1))
    rows.add_column(justify="right")
    rows.add_column(overflow="fold")
    for number, (flag, following) in enumerate(zip(flags, [*flags[1:], None], strict=True), 1):
        rows.add_row(Text(superscript(number), "bold"), finding(texts.summary, flag))
        # Neighbouring flags with the same evidence show it once.
        if following is None or following["evidence"] != flag["evidence"]:
            for pointer in flag["evidence"]:
                rows.add_row("", _evidence(texts.source, pointer))
    return rows


def record_name(outcome: Outcome) -> str:
    name = outcome.record.get("id")
    return inert(outcome.line.place if name is None else str(name))


def finding(summary: str, flag: Flag) -> Text:
    line = Text.assemble((f"“{inert(flag['text'])}”", "bold"))
    line.append(f": {inert(flag['kind'])}")
    line.append(f" ({1 - flag['score']:.0%})", "dim")
    # What the source never says is wrong whatever it is linked to.
    if (related := flag.get("related")) and flag["kind"] == "contradicted":
        line.append(f", linked to “{inert(summary[related['start'] : related['end']])}”", "dim")
    if "correction" in flag:
        line.append(f" → {inert(str(flag['correction']))}")
    return line


def _evidence(source: Source, pointer: Pointer) -> Table:
    where = f"passage {pointer['passage'] + 1}:" if "passage" in pointer else "source:"
    row = Table.grid(padding=(0, 1))
    row.add_column(style="dim", no_wrap=True)
    row.add_column(overflow="fold")
    row.add_row(Text(where), Text(inert(quote(source, pointer))))
    return row
