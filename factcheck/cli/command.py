"""What every command shares: `--help`, `--version`, exit status and messages."""

import gc
import os
import sys
import traceback
from collections.abc import Callable
from typing import Any

import click

import factcheck
from factcheck.errors import FactcheckError, RecordError
from factcheck.view.text import CLEAR_LINE, inert

Callback = Callable[..., int]

GATE_CLOSED, FAILED, INTERRUPTED, PIPE_CLOSED = 1, 2, 130, 141
_EXIT_STATUS = (
    "Exit status: 0 done; 1 the gate closed; 2 bad usage, a failed record or a crash; "
    "130 interrupted; 141 closed pipe."
)


def warn(message: str) -> None:
    line = inert(f"{click.get_current_context().command.name}: {message}")
    print(CLEAR_LINE * sys.stderr.isatty() + line, file=sys.stderr)


def collect_seldom() -> None:
    """Imports and JSON make millions of objects and few cycles."""
    gc.set_threshold(100_000)


class _Command(click.Command):
    """The callback returns the exit status. Click's own would be 1, which is the gate's."""

    def invoke(self, ctx: click.Context) -> None:
        collect_seldom()
        try:
            status = super().invoke(ctx) or 0
            sys.stdout.flush()
        except click.ClickException:
            raise
        except BrokenPipeError:
            status = PIPE_CLOSED
        except KeyboardInterrupt:
            status = INTERRUPTED
        except (FactcheckError, RecordError, OSError) as error:
            warn(str(error))
            status = FAILED
        except Exception:
            traceback.print_exc()
            status = FAILED
        # Output is flushed as it is written. Any left over failed once, and would again at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        gc.freeze()  # or exiting would search all of torch for cycles
        ctx.exit(status)


def command(name: str) -> Callable[[Callback], click.Command]:
    def decorate(callback: Callable[..., Any]) -> click.Command:
        versioned = click.version_option(factcheck.__version__, prog_name=name)(callback)
        settings = {"help_option_names": ["-h", "--help"], "max_content_width": 100}
        return click.command(name, cls=_Command, context_settings=settings, epilog=_EXIT_STATUS)(
            versioned
        )

    return decorate
