"""Tell a claim that only repeats its evidence. The network would read one sentence twice."""

import re

from factcheck.model.inputs import Look

_PIECE = re.compile(r"\w+|\S")


def is_quotation(look: Look) -> bool:
    """A part of a sentence is none: what it leaves out may be "if" or "she falsely claims"."""
    if len(look.evidence) != 1:
        return False
    claim, evidence = look.claim.text, look.evidence[0].text
    # Capitals count where both have them, as in "5 mW" and "5 MW".
    if claim.islower() or evidence.islower():
        claim, evidence = claim.lower(), evidence.lower()
    return _pieces(claim) == _pieces(evidence)


def _pieces(sentence: str) -> list[str]:
    return _PIECE.findall(sentence.removesuffix("."))
