"""Run a stage from the command line: report failures, show progress, write results."""

from collections.abc import Iterator
from dataclasses import dataclass

from factcheck.cli.command import FAILED, warn
from factcheck.cli.progress import Progress
from factcheck.stream.batching import BATCH_LINES, FEW_LINES, batches
from factcheck.stream.fields import Fields
from factcheck.stream.jsonl import Line, input_size, read_lines
from factcheck.stream.output import write_lines
from factcheck.stream.published import as_records
from factcheck.stream.runner import Outcome, Stage, run_batch


@dataclass
class Input:
    """A command's records. It counts those that fail, here or in an earlier stage."""

    files: tuple[str, ...]
    fields: Fields
    cluster: str | None = None
    failed: int = 0
    failed_earlier: int = 0

    def lines(self) -> Iterator[Line]:
        return (line for file in self.files for line in as_records(read_lines(file)))

    def batches(self, stage: Stage) -> Iterator[list[Outcome]]:
        progress = Progress(stage.command, input_size(self.files))
        records = size = 0
        for outcomes in self._run(stage, progress):
            for outcome in outcomes:
                if outcome.error:
                    warn(f"{outcome.line.place}: {outcome.error}")
                    self.failed += 1
                elif outcome.failure is not None:
                    self.failed_earlier += 1
            yield outcomes
            records += len(outcomes)
            size += sum(len(outcome.line.data) + 1 for outcome in outcomes)
            progress.update(f"{records} records", size)

    def _run(self, stage: Stage, progress: Progress) -> Iterator[list[Outcome]]:
        if self.cluster:
            from factcheck.stream.cluster import run_on_cluster

            ticking = batches(self.lines(), ticks=True)
            yield from run_on_cluster(self.cluster, stage, ticking, self.fields, progress.working)
            return
        for lines in batches(self.lines(), BATCH_LINES if stage.gains_from_batches else FEW_LINES):
            with progress.working():
                outcomes = run_batch(stage, lines, self.fields)
            yield outcomes

    def values(self, stage: Stage) -> Iterator:
        """What the stage makes of each record that does not fail."""
        for batch in self.batches(stage):
            yield from (outcome.value for outcome in batch if outcome.failure is None)

    def pipe(self, stage: Stage) -> int:
        for batch in self.batches(stage):
            write_records(batch)
        return self.status()

    def status(self) -> int:
        if self.failed_earlier:
            warn(f"{self.failed_earlier} record(s) failed in an earlier stage; see their fc_error")
        return FAILED if self.failed or self.failed_earlier else 0


def write_records(batch: list[Outcome]) -> None:
    write_lines(line for outcome in batch for line in outcome.output())
