from pathlib import Path

import click

from factcheck.checker import Checker
from factcheck.cli import options
from factcheck.cli.command import command
from factcheck.cli.gate import Gate
from factcheck.cli.run import Input, write_records
from factcheck.stages import score_stage
from factcheck.stream.fields import read_texts
from factcheck.stream.keys import CHECK
from factcheck.stream.runner import Outcome


@command("fc-score")
@options.reads_records
@click.option(
    "--model",
    type=click.Path(path_type=Path),
    metavar="FOLDER",
    help="A model made by fc-train.  [default: the shipped model]",
)
@options.parser
@options.threshold
@click.option("--brief", is_flag=True, help="Leave `units` out of the result.")
@options.output_format
@options.gated
def main(
    records: Input,
    model: Path | None,
    parser: str | None,
    threshold: float | None,
    brief: bool,
    as_text: bool,
    gate: Gate,
) -> int:
    """Flag the words of each summary that its source contradicts or does not support.

    Reads JSONL with `source` and `summary` from FILES or standard input, and adds `check`. On a
    terminal it draws the result instead.

    \b
    Examples:
      fc-score < summaries.jsonl
      fc-score --gate --max-rate 0.3 summaries.jsonl > checked.jsonl
    """
    stage = score_stage(Checker(model, parser, threshold))
    for batch in records.batches(stage):
        for outcome in batch:
            if outcome.failure is None:
                gate.count(outcome.value)
                if brief:
                    del outcome.changes[CHECK.name]["units"]
        (_draw if as_text else write_records)(batch)
    return records.status() or gate.status()


def _draw(batch: list[Outcome]) -> None:
    from factcheck.view.report import draw_check, draw_failure

    for outcome in batch:
        if outcome.failure is None:
            draw_check(outcome, read_texts(outcome.record, outcome.fields), outcome.value)
        else:
            draw_failure(outcome)
