"""Users' text stays text."""

import re

CLEAR_LINE = "\r\x1b[K"

# Control codes, the marks that reorder a line, and lone surrogates, which cannot be encoded.
_ACTIVE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_BREAKS = re.compile("[\t\n\r\u2028\u2029]")


def inert(text: str, keep_lines: bool = False) -> str:
    """`text` with whatever a terminal would obey spelled out, as in \\x1b."""
    text = text.replace("\r", "") if keep_lines else _BREAKS.sub(" ", text)
    return _ACTIVE.sub(lambda found: ascii(found[0])[1:-1], text)
