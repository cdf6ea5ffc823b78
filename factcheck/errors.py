"""The two ways to fail. Each message gives the cause, then the remedy."""


class FactcheckError(Exception):
    """The run cannot go on."""


class RecordError(Exception):
    """One record cannot be handled; the others can."""


def first_line(error: BaseException) -> str:
    """A library's exception, short enough to quote in a one-line message."""
    return next(iter(str(error).strip().splitlines()), type(error).__name__)
