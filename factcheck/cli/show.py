from factcheck.cli import options
from factcheck.cli.command import command
from factcheck.cli.gate import Gate
from factcheck.cli.run import Input
from factcheck.errors import RecordError
from factcheck.flags import make_check
from factcheck.records import Record
from factcheck.stages import Checked, read_checked
from factcheck.stream.fields import Fields
from factcheck.stream.runner import Stage


@command("fc-show")
@options.reads_records
@options.threshold
@options.matrix
@options.gated
def main(records: Input, threshold: float | None, matrix: str, gate: Gate) -> int:
    """Draw each checked summary as a heatmap, with its flags and their evidence.

    Reads the output of fc-score from FILES or standard input. It runs no model, so it is the
    quick way to try another threshold.

    \b
    Example:
      fc-score summaries.jsonl > checked.jsonl; fc-show --threshold 0.3 checked.jsonl
    """
    from factcheck.view.report import draw_check, draw_failure

    def prepare(record: Record, fields: Fields) -> Checked:
        texts, check, attention = read_checked(record, fields)
        if threshold is not None:
            if "units" not in check:
                raise RecordError("--threshold needs the units; run fc-score without --brief")
            check = make_check(
                texts.summary, check["sentences"], check["units"], threshold, check["model"]
            )
        return Checked(texts, check, attention)

    for batch in records.batches(Stage("fc-show", None, prepare)):
        for outcome in batch:
            if outcome.failure is None:
                gate.count(outcome.value.check)
                draw_check(outcome, outcome.value, matrix)
            else:
                draw_failure(outcome)
    return records.status() or gate.status()
