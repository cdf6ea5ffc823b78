"""The arguments and options that say what a command reads."""

import os
import stat
from collections.abc import Iterator
from functools import wraps
from typing import Any

import click

from factcheck.cli.command import Callback
from factcheck.cli.run import Input
from factcheck.errors import FactcheckError
from factcheck.stream.fields import Fields
from factcheck.stream.files import read_source_file, read_text_file
from factcheck.stream.jsonl import Line, encode
from factcheck.stream.raw import shown_name, status_of

_FILE = click.Path(exists=True, dir_okay=False, allow_dash=True)


class _Summaries(Input):
    """Each file is the text of one summary."""

    def lines(self) -> Iterator[Line]:
        for file in self.files:
            record = {"summary_file": shown_name(file), "summary": read_text_file(file)}
            yield Line(shown_name(file), 1, encode(record))


def reads_records(callback: Callback) -> Callback:
    """Gives the command `records`, an Input."""

    @click.argument("files", nargs=-1, type=_FILE)
    @click.option("--source-field", metavar="NAME", help="The field that holds the source.")
    @click.option("--summary-field", metavar="NAME", help="The field that holds the summary.")
    @click.option(
        "--source",
        "source_file",
        type=click.Path(exists=True, dir_okay=False),
        help="The source of every record: a .csv, .tsv, .json or .jsonl file, or else text.",
    )
    @click.option(
        "--summary",
        "summary_files",
        type=_FILE,
        multiple=True,
        help="A text file to read as a summary of --source, in place of FILES. May be repeated.",
    )
    @wraps(callback)
    def wrapper(
        files: tuple[str, ...],
        source_field: str | None,
        summary_field: str | None,
        source_file: str | None,
        summary_files: tuple[str, ...],
        **others: Any,
    ) -> int:
        if source_file and source_field:
            raise click.UsageError("give --source or --source-field, not both")
        if summary_files and (files or summary_field or not source_file):
            raise click.UsageError("--summary needs --source, and no FILES or --summary-field")
        files = summary_files or files or ("-",)
        for file in filter(None, (*files, source_file)):
            _refuse_as_output(file)
        fields = Fields(
            read_source_file(source_file) if source_file else source_field, summary_field
        )
        return callback(records=(_Summaries if summary_files else Input)(files, fields), **others)

    return wrapper


def _refuse_as_output(file: str) -> None:
    """A stage that appends to its own input would read on until the disk is full."""
    output = os.fstat(1)
    if stat.S_ISREG(output.st_mode) and os.path.samestat(output, status_of(file)):
        raise FactcheckError(f"{shown_name(file)} is also the output; write to another file")
