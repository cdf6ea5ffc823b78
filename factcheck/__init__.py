"""Shows which words of a summary are wrong, and where the source says otherwise."""

from typing import TYPE_CHECKING

from factcheck.errors import FactcheckError, RecordError

__all__ = ["Checker", "FactcheckError", "RecordError"]
__version__ = "0.1.0"

if TYPE_CHECKING:
    from factcheck.checker import Checker
else:
    # Every command imports this package, and half of them check nothing.
    def __getattr__(name: str) -> type:
        if name != "Checker":
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from factcheck.checker import Checker

        return Checker

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
