"""Time factcheck beside its baselines: whole processes, start-up included, one after another."""

import os
import platform
import re
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from benchmarks.inputs import Inputs
from benchmarks.sections import BASELINE, SECTIONS
from benchmarks.timing import Timer, row, table

# Two for each weight in the layers of a base encoder.
_FLOPS_PER_TOKEN = 2 * 85e6


@click.command()
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.argument("sections", nargs=-1, type=click.Choice(tuple(SECTIONS)))
@click.option(
    "--scale",
    type=click.FloatRange(0, min_open=True),
    default=1.0,
    help="Multiplies the number of records. Under 1, start-up hides the rates.",
)
def main(data: Path, sections: tuple[str, ...], scale: float) -> None:
    """Print Markdown tables for the SECTIONS named, or for all."""
    inputs, bars = Inputs(data, scale), []
    with TemporaryDirectory() as folder:
        timer = Timer(Path(folder))
        _show_machine(timer, scale)
        # No row is charged for a download or a cold disk.
        timer.run("fc-score", inputs.short(1))
        for section in (SECTIONS[name] for name in sections or SECTIONS):
            table(str(section.__doc__))
            bars += list(section(timer, inputs))
    table("Bars", ("What", "Measured", "Bar", "Goal"))
    for bar in bars:
        row(*bar)


def _show_machine(timer: Timer, scale: float) -> None:
    about = timer.run(f"{BASELINE} machine").figures
    info = Path("/proc/cpuinfo")
    named = re.search(r"model name\s*: (.*)", info.read_text() if info.exists() else "")
    memory = os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES") / 1e9
    print(
        f"{named[1] if named else platform.machine()}, {os.cpu_count()} cores, {memory:.0f} GB. "
        f"Python {platform.python_version()}, torch {about['torch']} on {about['device']}, "
        f"in {about['precision']}. Scale {scale:g}. "
        "No peak reads lower than the benchmark's own size, which a process inherits."
    )
    table(
        "The limit", ("Matrix products", "Billion operations/s", "A base encoder's most tokens/s")
    )
    for name, rate in about["rates"].items():
        row(name, f"{rate:,.0f}", f"{rate * 1e9 / _FLOPS_PER_TOKEN:,.0f}")


if __name__ == "__main__":
    main()
