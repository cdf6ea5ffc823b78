import click

from factcheck.cli import options
from factcheck.cli.command import command
from factcheck.cli.inputs import reads_records
from factcheck.cli.run import Input
from factcheck.errors import FactcheckError
from factcheck.stream.jsonl import encode
from factcheck.stream.output import write_lines
from factcheck.stream.runner import Stage


@command("fc-eval")
@reads_records
@options.output_format
@click.option(
    "--resamples",
    type=click.IntRange(0),
    default=1000,
    show_default=True,
    help="Bootstrap resamples for the 95% intervals.",
)
@options.seed
def main(records: Input, as_text: bool, resamples: int, seed: int) -> int:
    """Measure checked summaries against their gold `label`, `spans` and `pair`.

    Reads the output of fc-score from FILES or standard input, and writes a table or one JSON
    object. Failed records are counted, and are in no metric. If the summaries were checked against
    an `article` that holds their `source` sentence, it also measures how well the evidence finds
    that sentence, beside a tf-idf baseline.

    \b
    Examples:
      fc-score labelled.jsonl | fc-eval | jq .metrics.balanced_accuracy
      fc-score --source-field article reranking.jsonl | fc-eval
    """
    from factcheck.metrics.report import build_report, read_item
    from factcheck.view.table import draw_metrics

    items = list(records.values(Stage("fc-eval", None, read_item)))
    failed = records.failed + records.failed_earlier
    if not items and not failed:
        raise FactcheckError("no record to measure; check the command that feeds fc-eval")
    report = build_report(items, failed, resamples, seed)
    if as_text:
        draw_metrics(report)
    else:
        write_lines([encode(report)])
    return records.status()
