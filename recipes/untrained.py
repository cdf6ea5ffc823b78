"""Make a model folder of the default encoder as published, to measure what training adds.

It has the same evidence, checks and calibration. Its phrase heads say nothing, so a flag covers
a whole sentence.
"""

from pathlib import Path

import click

from factcheck.cli.dev import read_dev_set
from factcheck.model.checkpoint import Progress
from factcheck.model.settings import Settings
from factcheck.model.training import Trainer
from factcheck.stream.fields import Fields
from factcheck.syntax.parser import Parser


@click.command()
@click.argument("folder", type=click.Path(path_type=Path))
@click.argument("dev", nargs=-1, type=click.Path(exists=True))
def main(folder: Path, dev: tuple[str, ...]) -> None:
    # A new adapter changes nothing.
    trainer = Trainer(folder, Settings(), Parser())
    dev_sets = [read_dev_set(file, Fields(), trainer.reader) for file in dev]
    for weights in trainer.network.heads.parameters():
        weights.data.zero_()
    folder.mkdir(parents=True, exist_ok=True)
    trainer.keep_if_best(Progress(run={}), dev_sets)


if __name__ == "__main__":
    main()
