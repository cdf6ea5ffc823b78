"""What only shows from inside a process. Each command prints its figures as one JSON object."""

import json
import os
import time
from contextlib import redirect_stdout
from pathlib import Path
from typing import Any

import click

from benchmarks.inputs import read_texts_of
from factcheck import Checker
from factcheck.cli import train
from factcheck.cli.command import collect_seldom
from factcheck.cli.run import Input
from factcheck.stages import score_stage
from factcheck.stream.fields import Fields
from factcheck.syntax.language import foreign_part


@click.group()
def main() -> None:
    collect_seldom()


@main.command()
@click.argument("file")
def score(file: str) -> None:
    """fc-score's stage once it is loaded, from reading JSON to writing it."""
    import torch

    from factcheck.model.network import SumPhrase

    forward, passes = SumPhrase.forward, []

    def timed(network: Any, batch: Any) -> Any:
        began = time.perf_counter()
        logits = forward(network, batch)
        if torch.cuda.is_initialized():
            torch.cuda.synchronize()
        passes.append((began, time.perf_counter(), int(batch.tokens["attention_mask"].sum())))
        return logits

    SumPhrase.forward = timed  # type: ignore[assignment]
    checker = _loaded()
    passes.clear()
    began = reached = time.perf_counter()
    with Path(os.devnull).open("w") as nowhere, redirect_stdout(nowhere):
        Input((file,), Fields()).pipe(score_stage(checker))
    seconds, encoder = time.perf_counter() - began, 0.0
    # Passes that overlap count once.
    for start, end, _ in sorted(passes):
        encoder += max(0, end - max(start, reached))
        reached = max(reached, end)
    tokens = sum(count for _, _, count in passes)
    print(json.dumps({"seconds": seconds, "encoder": encoder, "tokens": tokens}))


@main.command()
@click.argument("file")
def api(file: str) -> None:
    """`Checker.check`, one summary at a time."""
    checker, records = _loaded(), list(read_texts_of(file))
    began = time.perf_counter()
    for texts in records:
        checker.check(texts.source, texts.summary)
    print(json.dumps({"seconds": time.perf_counter() - began}))


@main.command()
@click.argument("file")
@click.argument("folder", type=Path)
def training(file: str, folder: Path) -> None:
    """fc-train with its defaults, from the end of its first step to the end of its last."""
    from torch.optim.optimizer import register_optimizer_step_post_hook

    steps = []
    register_optimizer_step_post_hook(lambda *_: steps.append(time.perf_counter()))
    # The command closes standard output behind it.
    with os.fdopen(os.dup(1), "w") as out:
        if status := train.main([file, "-o", str(folder)], standalone_mode=False):
            raise SystemExit(status)
        examples = json.loads((folder / "model.json").read_bytes())["training"]["examples"]
        timed = examples * (len(steps) - 1) / len(steps)
        print(json.dumps({"examples": timed, "seconds": steps[-1] - steps[0]}), file=out)


def _loaded() -> Checker:
    checker = Checker()
    checker.check("Mara Ellis opened the bakery in 2014.", "Tom opened the bakery.")
    # The third model. It loads for the first sentence that has none of the commonest words.
    foreign_part("Tom sells fresh bread.", "")
    return checker


if __name__ == "__main__":
    main()
