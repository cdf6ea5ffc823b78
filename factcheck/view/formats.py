"""Checked records for other programs: lines for editors and grep, and one HTML page."""

import io
from collections import Counter
from collections.abc import Iterable, Iterator

from rich.console import Console, RenderableType

from factcheck.records import KINDS
from factcheck.sources import quote
from factcheck.stages import Checked
from factcheck.stream.runner import Outcome
from factcheck.view.attention import attention_legend
from factcheck.view.heatmap import legend
from factcheck.view.report import check_parts, failure_parts
from factcheck.view.text import inert

PAGE_WIDTH = 100

_HEAD = """<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8"><title>factcheck report</title>
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<style>
body { display: flex; flex-direction: column; margin: 2em auto; width: max-content;
  background: white; color: black; font-family: sans-serif }
pre { margin: 0; padding: 1em 0; border-top: 1px solid #ccc; line-height: 1.35 }
header { order: -1 }
</style></head><body>"""


def message_lines(outcome: Outcome) -> Iterator[str]:
    if outcome.failure is not None:
        yield inert(f"{outcome.line.place}: not checked: {outcome.failure}")
        return
    texts, check, _ = outcome.value
    for flag in check["flags"]:
        fix = f' should be "{flag["correction"]}"' if "correction" in flag else ""
        evidence = "".join(f"; source: {quote(texts.source, at)}" for at in flag["evidence"][:1])
        yield inert(f'{outcome.line.place}: {flag["kind"]}: "{flag["text"]}"{fix}{evidence}')


def html_page(
    shown: Iterable[tuple[Outcome, Checked | None]], totals: Counter, matrix: str
) -> Iterator[str]:
    """`totals` is read after the last record, and the style sheet puts it first."""
    yield _HEAD
    legends = {}
    for outcome, checked in shown:
        if checked:
            legends[bool(checked.attention)] = attention_legend() if checked.attention else legend()
        yield _block(
            check_parts(outcome, checked, matrix, PAGE_WIDTH) if checked else failure_parts(outcome)
        )
    verdicts = ", ".join(
        f"{totals[name]} {name}" for name in ("consistent", "inconsistent", "not checked")
    )
    flags = ", ".join(f"{totals[kind]} {kind}" for kind in KINDS)
    yield f"<header><h1>factcheck report</h1><p>Summaries: {verdicts}. Flags: {flags}.</p>"
    yield f"{_block(legends.values())}</header></body></html>"


def count_totals(totals: Counter, checked: Checked | None) -> None:
    totals[checked.check["verdict"] if checked else "not checked"] += 1
    totals.update(flag["kind"] for flag in (checked.check["flags"] if checked else ()))


def _block(parts: Iterable[RenderableType]) -> str:
    """rich escapes the text."""
    page = Console(
        file=io.StringIO(),
        record=True,
        width=PAGE_WIDTH,
        markup=False,
        emoji=False,
        highlight=False,
    )
    for part in parts:
        page.print(part)
    return page.export_html(inline_styles=True, code_format="<pre>{code}</pre>")
