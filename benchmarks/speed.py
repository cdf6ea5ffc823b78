"""Time `fc-score | fc-eval` beside the paper's recipe: whole processes, start-up included."""

import shlex
import subprocess
import sys
import time
from itertools import islice
from pathlib import Path

import click

from factcheck.stream.jsonl import read_lines


def seconds(command: str, records: bytes) -> float:
    began = time.perf_counter()
    subprocess.run(
        ["bash", "-o", "pipefail", "-c", command],
        input=records,
        stdout=subprocess.DEVNULL,
        check=True,
    )
    return time.perf_counter() - began


@click.command()
@click.argument("file", type=click.Path(exists=True))
@click.option("--most", type=int, help="Use only the first so many records.")
def main(file: str, most: int | None) -> None:
    lines = [line.data + b"\n" for line in islice(read_lines(file), most)]
    tools = shlex.quote(str(Path(sys.executable).parent))
    score, recipe = f"{tools}/fc-score", f"{tools}/python -m benchmarks.paper_recipe"
    # Neither is charged for a download or a cold disk.
    for command in (score, recipe):
        seconds(command, lines[0])
    ours = seconds(f"{score} | {tools}/fc-eval", b"".join(lines))
    paper = seconds(recipe, b"".join(lines))
    print(f"{len(lines)} records of {Path(file).name}")
    print(f"fc-score | fc-eval  {ours:6.1f} s")
    print(f"the paper's recipe  {paper:6.1f} s")
    print(f"ratio               {paper / ours:6.1f}")


if __name__ == "__main__":
    main()
