"""Options that several commands have, each defined once."""

import math
import sys
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Any

import click

from factcheck.checker import Checker
from factcheck.cli.command import Callback
from factcheck.cli.gate import Gate
from factcheck.cli.streaming import threads
from factcheck.model.hardware import Hardware
from factcheck.records import KINDS
from factcheck.syntax.parser import Parser

_HARDWARE = ("device", "threads", "batch_tokens")


class Number(click.FloatRange):
    """NaN would pass a plain range, and as a threshold it would flag nothing."""

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        number = super().convert(value, param, ctx)
        return self.fail("must be a number", param, ctx) if math.isnan(number) else number


def makes_parser(callback: Callback) -> Callback:
    """Gives the command `parser`, a Parser, whose `hardware` its other models share."""

    @_model_options
    @wraps(callback)
    def wrapper(parser: str | None, **given: Any) -> int:
        hardware = Hardware(*(given.pop(name) for name in _HARDWARE))
        return callback(parser=Parser(parser, hardware), **given)

    return wrapper


def _model_options(callback: Callback) -> Callback:
    for option in (
        click.option(
            "--batch-tokens",
            type=click.IntRange(1),
            metavar="N",
            help="The most tokens in one batch.  [default: what suits the device]",
        ),
        threads,
        click.option(
            "--device",
            metavar="NAME",
            help="Where models run, such as cpu or cuda:1.  [default: cuda if there is one]",
        ),
        click.option(
            "--parser",
            metavar="NAME",
            help="A Stanza resources folder, or one of Stanford's English packages, such as "
            "'default'.  [default: the shipped parser]",
        ),
    ):
        callback = option(callback)
    return callback


def makes_checker(callback: Callback) -> Callback:
    """Gives the command `checker`, a Checker."""

    @click.option(
        "--model",
        type=click.Path(path_type=Path),
        metavar="FOLDER",
        help="A model made by fc-train.  [default: the shipped model]",
    )
    @click.option(
        "--profile",
        metavar="NAME",
        help="How data is spoken of: a TOML file, basketball, business or none.  "
        "[default: a shipped one, where it fits]",
    )
    @_model_options
    @threshold
    @wraps(callback)
    def wrapper(**given: Any) -> int:
        own = {
            name: given.pop(name)
            for name in ("model", "parser", "threshold", "profile", *_HARDWARE)
        }
        return callback(checker=Checker(**own), **given)

    return wrapper


def checks(callback: Callback) -> Callback:
    """Gives the command `checker`, `brief` and `as_text`."""
    brief = click.option("--brief", is_flag=True, help="Leave `units` out of the result.")
    return makes_checker(brief(output_format(callback)))


def generator(default: str, purpose: str) -> Callable[[Callback], Callback]:
    shown = "the shipped adapter of flan-t5-small" if Path(default).is_absolute() else default
    return click.option(
        "--generator",
        metavar="NAME",
        default=default,
        help=f"The encoder-decoder {purpose}: a hub model, a folder, or a folder with a PEFT "
        f"adapter.  [default: {shown}]",
    )


def gated(callback: Callback) -> Callback:
    """Gives the command `gate`, a Gate."""

    @click.option("--gate", is_flag=True, help="Exit with 1 if too many summaries have a flag.")
    @click.option(
        "--max-rate",
        type=Number(0, 1),
        metavar="SHARE",
        help="The share of summaries that --gate lets have a flag.  [default: 0]",
    )
    @click.option(
        "--gate-on",
        type=click.Choice((*KINDS, "any")),
        multiple=True,
        help="The kind of flag that --gate counts.  [default: any]",
    )
    @wraps(callback)
    def wrapper(gate: bool, max_rate: float | None, gate_on: tuple[str, ...], **others: Any) -> int:
        if not gate and (max_rate is not None or gate_on):
            raise click.UsageError("--max-rate and --gate-on need --gate")
        kinds = KINDS if not gate_on or "any" in gate_on else gate_on
        return callback(gate=Gate(gate, max_rate or 0.0, kinds), **others)

    return wrapper


threshold = click.option(
    "--threshold",
    type=Number(0, 1),
    metavar="SCORE",
    help="Flag what scores under this.  [default: the model's own]",
)
seed = click.option(
    "--seed", type=click.IntRange(0, 2**32 - 1), default=0, help="Seeds all that is random."
)
matrix = click.option(
    "--matrix",
    type=click.Choice(("worst", "all", "none")),
    default="worst",
    show_default=True,
    help="Which sentences to draw as a word-by-record heatmap, where there is attention.",
)
output_format = click.option(
    "--format",
    "as_text",
    type=click.Choice(("jsonl", "json", "text")),
    callback=lambda _context, _option, value: value == "text" if value else sys.stdout.isatty(),
    help="json is the same as jsonl.  [default: text on a terminal, else jsonl]",
)
