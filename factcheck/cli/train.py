import os
from dataclasses import replace
from functools import partial
from itertools import chain, repeat
from pathlib import Path
from statistics import fmean
from typing import TYPE_CHECKING, Any, get_args

import click

from factcheck.cli import options
from factcheck.cli.command import command
from factcheck.cli.inputs import reads_records
from factcheck.cli.progress import Progress
from factcheck.cli.run import Input
from factcheck.errors import FactcheckError, RecordError
from factcheck.model.settings import Settings
from factcheck.records import Labelled, Record, Units
from factcheck.stream.fields import Fields, read_texts
from factcheck.stream.jsonl import encode
from factcheck.stream.keys import ARCS, PARSE, PHRASES
from factcheck.stream.output import write_lines
from factcheck.stream.runner import Stage
from factcheck.syntax.parser import Parser
from factcheck.syntax.phrases import group

if TYPE_CHECKING:
    from factcheck.model.training import Trainer

_FULL_LEARNING_RATE = 3e-5


def _setting(name: str, kind: Any, text: str) -> Any:
    default = getattr(Settings, name.replace("-", "_"))
    return click.option(f"--{name}", type=kind, default=default, show_default=True, help=text)


@command("fc-train")
@reads_records
@click.option(
    "-o",
    "--output",
    type=click.Path(file_okay=False, path_type=Path),
    required=True,
    help="The model folder to make.",
)
@click.option(
    "--dev",
    type=click.Path(exists=True, dir_okay=False),
    multiple=True,
    help="Labelled summaries, on which to choose the checkpoint and calibrate. May be repeated.",
)
@click.option(
    "--teacher",
    "teachers",
    multiple=True,
    type=click.Path(path_type=Path),
    metavar="FOLDER",
    help="A model to learn from too. The input then needs no labels. May be repeated.",
)
@click.option("--resume", is_flag=True, help="Go on with a run that was stopped.")
@_setting("encoder", str, "A hub model or a folder.")
@click.option("--full", is_flag=True, help="Fine-tune the whole encoder, without LoRA.")
@_setting("lora-rank", click.IntRange(1), "The rank of the adapter.")
@_setting("lora-layers", click.IntRange(1), "How many top layers get the adapter.")
@_setting("epochs", click.IntRange(1), "Passes over the input.")
@_setting("steps", click.IntRange(0), "Train for this many steps instead, unless it is 0.")
@_setting("batch-size", click.IntRange(1), "Sentences per step.")
@click.option(
    "--learning-rate",
    type=click.FloatRange(0),
    help=f"The encoder's peak rate.  [default: {Settings.learning_rate}, "
    f"or {_FULL_LEARNING_RATE} with --full]",
)
@_setting("alpha", click.FloatRange(0), "The weight of the corresponding-sentence loss.")
@_setting("sentence-weight", click.FloatRange(0), "The weight of the whole-sentence loss.")
@_setting(
    "units",
    click.Choice(get_args(Units)),
    "What is judged: phrases and links, or arcs, or whole sentences.",
)
@_setting(
    "pooling", click.Choice(("attention", "average")), "How a span's tokens become one vector."
)
@_setting(
    "evidence",
    click.Choice(("selected", "first")),
    "What is read of the source. A model trained on 'first' never sees past 512 tokens.",
)
@_setting("lower-case", options.Number(0, 1), "The share of claims to show in lower case.")
@click.option(
    "--plain-calibration",
    is_flag=True,
    help="Fit probabilities to the network's output alone, whatever a summary copies.",
)
@click.option(
    "--evaluations",
    type=click.IntRange(1),
    default=3,
    show_default=True,
    help="How many times to score --dev and save, at even intervals.",
)
@options.seed
@options.makes_parser
def main(
    records: Input,
    output: Path,
    dev: tuple[str, ...],
    teachers: tuple[Path, ...],
    resume: bool,
    full: bool,
    learning_rate: float | None,
    evaluations: int,
    parser: Parser,
    **chosen: Any,
) -> int:
    """Train a checker on labelled phrases.

    Reads the output of fc-phrases from FILES or standard input. It writes one JSON line for each
    evaluation, with the mean loss since the last and the AUC on each dev set.

    \b
    Example:
      fc-parse train.jsonl | fc-arclabel | fc-phrases | fc-train --dev dev.jsonl -o model
    """
    if int(os.environ.get("WORLD_SIZE", 1)) > 1 and "-" in records.files:
        raise click.UsageError("several processes cannot share standard input; name a file")
    if not resume and output.exists() and any(output.iterdir()):
        raise FactcheckError(f"{output} is not empty; name a new folder, or add --resume")
    settings = Settings(**chosen)
    if full:
        settings = replace(settings, lora_rank=0, learning_rate=_FULL_LEARNING_RATE)
    if learning_rate is not None:
        settings = replace(settings, learning_rate=learning_rate)
    if Path(settings.encoder).is_dir():
        settings = replace(settings, encoder=str(Path(settings.encoder).resolve()))

    from factcheck.cli.dev import read_dev_set
    from factcheck.model.training import Trainer

    trainer = Trainer(output, settings, parser, teachers)
    dev_sets = [read_dev_set(file, records.fields, trainer.reader) for file in dev]
    stage = Stage("fc-train", None, partial(_read_examples, trainer))
    steps = trainer.train(list(chain.from_iterable(records.values(stage))), dev_sets, evaluations)
    progress = Progress("fc-train")
    losses: list[float] = []
    while True:
        with progress.working():
            step = next(steps, None)
        if step is None:
            break
        losses.append(step.loss)
        progress.update(f"step {step.number}, loss {step.loss:.2f}", step.number, step.total)
        if step.dev_auc is not None:
            loss = round(fmean(losses), 4)
            write_lines([encode({"step": step.number, "loss": loss, "auc": step.dev_auc})])
            losses.clear()
    return records.status()


def _read_examples(trainer: "Trainer", record: Record, fields: Fields) -> list:
    groupings, units = PHRASES.read(record, fields)["sentences"], trainer.settings.units
    if not ARCS.is_in(record) and not trainer.teachers:
        raise RecordError("the phrases have no labels; run fc-arclabel before fc-phrases")
    sentences = PARSE.read(record, fields)["summary"]
    if units != "phrase":
        labels = ARCS.read(record, fields)["sentences"] if ARCS.is_in(record) else repeat(None)
        groupings = [group(one, own, units) for one, own in zip(sentences, labels, strict=False)]
    return trainer.examples(Labelled(read_texts(record, fields), sentences, groupings))
