"""Shows which words of a summary are wrong, and where the source says otherwise."""

from factcheck.checker import Checker
from factcheck.errors import FactcheckError, RecordError

__all__ = ["Checker", "FactcheckError", "RecordError"]
__version__ = "0.1.0"
