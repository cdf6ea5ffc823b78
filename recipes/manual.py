"""Write the man pages and the command reference from each command's --help."""

from collections.abc import Iterator
from importlib.metadata import distribution
from inspect import cleandoc
from pathlib import Path

import click

import factcheck

ROOT = Path(__file__).parent.parent


def commands() -> list[click.Command]:
    entries = sorted(distribution("factcheck").entry_points, key=lambda entry: entry.name)
    return [entry.load() for entry in entries]


def roff(text: str) -> str:
    return text.replace("\\", r"\e").replace("-", r"\-").replace("'", r"\(aq").replace("`", "")


def man_page(context: click.Context) -> Iterator[str]:
    command, name = context.command, str(context.info_name)
    summary, *paragraphs = cleandoc(command.help or "").split("\n\n")
    yield f'.TH {name.upper()} 1 "" "factcheck {factcheck.__version__}"'
    yield f".SH NAME\n{roff(name)} \\- {roff(summary)}"
    yield f".SH SYNOPSIS\n.B {roff(name)}\n{roff(' '.join(command.collect_usage_pieces(context)))}"
    yield ".SH DESCRIPTION"
    for paragraph in paragraphs:
        if paragraph.startswith("\b"):
            yield f".SH EXAMPLES\n.nf\n{roff(cleandoc(paragraph.partition(':')[2]))}\n.fi"
        else:
            yield roff(paragraph)
    yield ".SH OPTIONS"
    for option in command.get_params(context):
        if isinstance(option, click.Option) and (record := option.get_help_record(context)):
            yield f".TP\n.B {roff(record[0])}\n{roff(record[1])}"
    yield f".SH EXIT STATUS\n{roff((command.epilog or '').partition(': ')[2])}"


def pages() -> dict[Path, str]:
    reference = ["# Commands\n\nEach command's `--help`. `make manual` rewrites this page.\n"]
    written = {}
    for command in commands():
        context = click.Context(
            command, info_name=command.name, terminal_width=96, **command.context_settings
        )
        written[ROOT / "man" / f"{command.name}.1"] = "\n".join(man_page(context)) + "\n"
        reference.append(f"## {command.name}\n\n```\n{command.get_help(context)}\n```\n")
    return {**written, ROOT / "docs" / "commands.md": "\n".join(reference)}


if __name__ == "__main__":
    for path, text in pages().items():
        path.write_text(text, encoding="utf-8")
