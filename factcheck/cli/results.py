"""What fc-score and fc-attn do with their results: draw or write them, and count them."""

from factcheck.cli.gate import Gate
from factcheck.cli.run import Input, write_records
from factcheck.stages import read_checked
from factcheck.stream.fields import Fields
from factcheck.stream.keys import CHECK, find_fields
from factcheck.stream.runner import Outcome, Stage


def put_out(
    records: Input, stage: Stage, gate: Gate, brief: bool, as_text: bool, matrix: str = "none"
) -> int:
    for batch in records.batches(stage):
        for outcome in batch:
            if outcome.failure is None:
                check = outcome.result[CHECK.name]
                gate.count(check)
                if brief:
                    del check["units"]
        if as_text:
            _draw(batch, matrix)
        else:
            write_records(batch)
    return records.status() or gate.status()


def _draw(batch: list[Outcome], matrix: str) -> None:
    from factcheck.view.report import draw_outcome

    for outcome in batch:
        checked = None
        if outcome.failure is None:
            result = outcome.result
            checked = read_checked(result, find_fields(result, Fields(outcome.fields.source)))
        draw_outcome(outcome, checked, matrix)
