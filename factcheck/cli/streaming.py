"""`--cluster` and `--threads`, for the stages that write records as they read them."""

from dataclasses import replace
from functools import wraps
from typing import Any

import click

from factcheck.cli.command import Callback
from factcheck.cli.inputs import reads_records
from factcheck.cli.run import Input

threads = click.option(
    "--threads",
    type=click.IntRange(1, 1024),
    metavar="N",
    help="How many CPU cores to work on.  [default: what suits the machine]",
)


def streams_records(callback: Callback) -> Callback:
    """Gives the command `records`, an Input that may be worked on elsewhere."""

    @reads_records
    @click.option(
        "--cluster",
        metavar="ADDRESS",
        help="Do the work on the workers of this Dask scheduler, such as tcp://10.0.0.5:8786.",
    )
    @wraps(callback)
    def wrapper(records: Input, cluster: str | None, **others: Any) -> int:
        if cluster is not None and not cluster.strip():
            raise click.UsageError("--cluster is empty; give the scheduler's address")
        return callback(records=replace(records, cluster=cluster), **others)

    return wrapper
