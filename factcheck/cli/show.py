import os
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import click

from factcheck.checker import Checker
from factcheck.cli import options
from factcheck.cli.command import FAILED, command
from factcheck.cli.gate import Gate
from factcheck.cli.inputs import reads_records
from factcheck.cli.run import Input
from factcheck.errors import FactcheckError
from factcheck.review import Draft, with_corrections
from factcheck.stages import review_stage, show_stage
from factcheck.stream.files import require_new_file
from factcheck.stream.keys import CHECK
from factcheck.stream.output import write_lines
from factcheck.stream.runner import Outcome


@command("fc-show")
@reads_records
@click.option("-i", "--interactive", is_flag=True, help="Explore, verify and fix in the inspector.")
@click.option(
    "-o",
    "--output",
    type=click.Path(dir_okay=False, path_type=Path),
    help="The new file that the inspector saves every record to.",
)
@click.option("--flagged", is_flag=True, help="Leave out the summaries that are consistent.")
@click.option(
    "--format",
    "form",
    type=click.Choice(("text", "lines", "html", "jsonl", "json")),
    help="lines is 'file:line: message' for each flag. json is jsonl.  [default: text]",
)
@click.option("--html", is_flag=True, help="Write one page with totals: --format html.")
@click.option("--fix", is_flag=True, help="Write JSONL with each correction applied.")
@options.matrix
@options.makes_checker
@options.gated
def main(
    records: Input,
    interactive: bool,
    output: Path | None,
    flagged: bool,
    form: str | None,
    html: bool,
    fix: bool,
    matrix: str,
    checker: Checker,
    gate: Gate,
) -> int:
    """Draw each checked summary as a heatmap, with its flags and their evidence.

    Reads the output of fc-score or fc-attn from FILES or standard input. It runs no model, so it
    is the quick way to try another threshold. Only the inspector does, to check an edit.

    \b
    Examples:
      fc-score summaries.jsonl > checked.jsonl; fc-show --threshold 0.3 checked.jsonl
      fc-attn games.jsonl | fc-show -i -o reviewed.jsonl
      fc-show --flagged --html checked.jsonl > report.html
    """
    if interactive + html + fix + bool(form) > 1 or (interactive and gate.enabled):
        raise click.UsageError("give one of -i, --html, --fix and --format, and no --gate with -i")
    if output and not interactive:
        raise click.UsageError("-o needs -i; otherwise redirect standard output")
    if interactive:
        return _inspect(records, checker, output and require_new_file(output), flagged)

    from factcheck.view import formats, report

    totals: Counter[str] = Counter()

    def outcomes() -> Iterator[Outcome]:
        stage = (review_stage if fix else show_stage)(checker.threshold)
        for outcome in (outcome for batch in records.batches(stage) for outcome in batch):
            formats.count_totals(totals, outcome.value)
            if outcome.value:
                gate.count(outcome.value.check)
            if not (flagged and outcome.value and not outcome.value.check["flags"]):
                yield outcome

    if html or form == "html":
        page = formats.html_page(((one, one.value) for one in outcomes()), totals, matrix)
        write_lines(part.encode() for part in page)
        return records.status() or gate.status()
    for outcome in outcomes():
        if fix or form in ("jsonl", "json"):
            write_lines(_as_jsonl(outcome, fix, checker.threshold is not None))
        elif form == "lines":
            write_lines(line.encode() for line in formats.message_lines(outcome))
        else:
            report.draw_outcome(outcome, outcome.value, matrix)
    return records.status() or gate.status()


def _as_jsonl(outcome: Outcome, fix: bool, has_new_check: bool) -> list[bytes]:
    record, fields = outcome.record, outcome.fields
    if not outcome.value:
        return [outcome.untouched()]
    if has_new_check:
        outcome.changes[CHECK.name] = CHECK.stamped(outcome.value.check, record, fields)
    if fix:
        first = Draft.of(record, fields, outcome.value)
        outcome.changes |= with_corrections(first).changes(record, fields, first)
    return outcome.output()


def _inspect(records: Input, checker: Checker, output: Path | None, flagged: bool) -> int:
    """The input is read to its end first, as the stages before may still draw on the terminal."""
    from factcheck.inspector.app import Inspector
    from factcheck.inspector.session import Session

    try:
        keyboard = os.open("/dev/tty", os.O_RDONLY)
    except OSError as error:
        raise FactcheckError("-i needs a terminal; leave it out to draw plain text") from error
    session = Session(records.lines(), records.fields, output, checker.threshold, flagged)
    os.dup2(keyboard, 0)
    app = Inspector(session, checker)
    app.run()
    return FAILED if app.return_code else 0
