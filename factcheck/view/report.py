"""One record on the terminal: its verdict, its heatmap, and each flag with its evidence."""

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

_VERDICTS = {
    "consistent": ("✓ consistent", "bold green"),
    "inconsistent": ("✗ inconsistent", "bold red"),
}


def draw_check(outcome: Outcome, checked: Checked, matrices: str) -> None:
    """With attention, the words are shaded by that."""
    texts, check, attention = checked
    _draw_legend(bool(attention))
    scores = f"score {check['score']:.2f}, threshold {check['threshold']:.2f}"
    note = scores if check.get("sentences", True) else "makes no claim"
    title = Text.assemble(_VERDICTS[check["verdict"]], "  ", _name(outcome), "  ", (note, "dim"))
    shades = attention_shades(attention) if attention else error_shades(check)
    body: list[Text | Table] = [heatmap(texts.summary, check, shades)]
    if texts.question:
        body.insert(0, Text(f"Q: {inert(texts.question)}", "dim"))
    if check["flags"]:
        body.append(_findings(texts, check["flags"]))
    if attention and matrices != "none":
        sentences: list[Any] = [Span(start=a, end=b) for a, b in split_sentences(texts.summary)]
        if matrices == "worst":
            sentences = (
                sorted(check["sentences"], key=lambda one: one["score"])[:1] or sentences[:1]
            )
        for sentence in sentences:
            lines = matrix(texts, attention, sentence, check["flags"], console().width - 2)
            body += [Text(), *lines]
    draw(title, *map(_indented, body), "")


def draw_failure(outcome: Outcome) -> None:
    title = Text.assemble(("! not checked", "bold yellow"), "  ", _name(outcome))
    draw(title, _indented(Text(inert(outcome.failure or ""))), "")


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
        rows.add_row(Text(superscript(number), "bold"), _finding(texts.summary, flag))
        # Neighbouring flags with the same evidence show it once.
        if following is None or following["evidence"] != flag["evidence"]:
            for pointer in flag["evidence"]:
                rows.add_row("", _evidence(texts.source, pointer))
    return rows


def _name(outcome: Outcome) -> tuple[str, str]:
    name = outcome.record.get("id")
    return inert(outcome.line.place if name is None else str(name)), "bold"


def _finding(summary: str, flag: Flag) -> Text:
    finding = Text.assemble((f"“{inert(flag['text'])}”", "bold"))
    finding.append(f": {inert(flag['kind'])}")
    finding.append(f" ({1 - flag['score']:.0%})", "dim")
    # What the source never says is wrong whatever it is linked to.
    if (related := flag.get("related")) and flag["kind"] == "contradicted":
        finding.append(f", linked to “{inert(summary[related['start'] : related['end']])}”", "dim")
    if "correction" in flag:
        finding.append(f" → {inert(str(flag['correction']))}")
    return finding


def _evidence(source: Source, pointer: Pointer) -> Table:
    where = f"passage {pointer['passage'] + 1}:" if "passage" in pointer else "source:"
    row = Table.grid(padding=(0, 1))
    row.add_column(style="dim", no_wrap=True)
    row.add_column(overflow="fold")
    row.add_row(Text(where), Text(inert(quote(source, pointer))))
    return row
