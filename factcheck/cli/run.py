"""Run a stage from the command line: report failures, show progress, write results."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from factcheck.cli.command import FAILED, warn
from factcheck.cli.progress import Progress
from factcheck.stream.batching import BATCH_LINES, FEW_LINES, batches
from factcheck.stream.fields import Fields
from factcheck.stream.jsonl import Line, input_size, read_lines
from factcheck.stream.output import write_lines
from factcheck.stream.processes import run_on_cores
from factcheck.stream.published import as_records
from factcheck.stream.runner import Outcome, Stage, Tally, run_batch, write_batch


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
        for outcomes in self._run(stage, progress):
            self._report(Tally().count(outcomes), progress)
            yield outcomes

    def _report(self, tally: Tally, progress: Progress) -> None:
        for error in tally.errors:
            warn(error)
        self.failed += len(tally.errors)
        self.failed_earlier += tally.failed_earlier
        progress.advance(tally.records, tally.size)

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

    def pipe_on_cores(self, stage: Stage, most: int | None) -> int:
        """For a stage that runs no model. Not one that fans out: a share is held whole."""
        if self.cluster:
            return self.pipe(stage)
        progress = Progress(stage.command, input_size(self.files))
        work = partial(write_batch, stage, named=self.fields)
        for tally, lines in run_on_cores(work, self.lines(), most, progress.working):
            self._report(tally, progress)
            write_lines(lines)
        return self.status()

    def status(self) -> int:
        if self.failed_earlier:
            warn(f"{self.failed_earlier} record(s) failed in an earlier stage; see their fc_error")
        return FAILED if self.failed or self.failed_earlier else 0


def write_records(batch: list[Outcome]) -> None:
    write_lines(line for outcome in batch for line in outcome.output())
