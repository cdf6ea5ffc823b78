"""How a clause puts a claim: affirmed or denied, exact or rough. Clauses are in token forms."""

import re

from factcheck.tables.profile import whole_words

_NEGATION = r"(?:no|not|never|without|lacks?|lacking|neither|nor|none|cannot)"
_DENIED_BEFORE = whole_words(rf"{_NEGATION}(?! only)")
_DENIED_AFTER = re.compile(
    r"(?:(?!(?:is|are|with|which|that) )\S+ ){0,7}?"
    rf"(?:(?:is|are) (?:\w+ly |also )?(?:{_NEGATION}|un\w+able)|(?<=: )(?:{_NEGATION}|false))(?!\S)"
)
# After these, a negation that came before no longer holds.
_NEW_PREDICATE = whole_words(
    r"(?:and|,|yet|though|with|making|which|that|only)"
    r"(?: (?:also|the \w+|it|they))? (?:is|are|has|have|offers?|provides?|does|do|can|features?)"
    r"|making|instead|despite|except"
)
_VERB = whole_words(r"is|are|has|have|offers?|provides?|features?|accepts?|includes?")
_UNKNOWN = whole_words(
    r"(?:no|not|any|without) (?:\w+ ){0,3}(?:information|mention\w*|details|data|specif\w+|"
    r"listed|known|stated|indicat\w+|clear)|unknown|unclear|unspecified|whether"
)
_BOUND = re.compile(
    r"\b(?:about|around|nearly|almost|roughly|approximately|over|above|under|below|within|than"
    r"|at least|at most|up to|between \S+ and) $"
)
_PART = re.compile(
    r"(?:\d (?:to|of|or|-)|\b(?:out of|another|last|first|next|top|these|those|the|by)) $"
)
_SUM = whole_words(r"combin\w+|total\w*|together|averag\w+|each|more|fewer|less|per|not|never")


def stance(before: str, after: str) -> bool | None:
    """Whether a clause affirms or denies what stands between its two parts. None: not known."""
    if _UNKNOWN.search(f"{before} {after}"):
        return None
    lead = _NEW_PREDICATE.split(before)[-1]
    # In "it has a patio, and Wi-Fi is not offered", the patio has its own verb.
    is_subject = not _VERB.search(before) or after.startswith(("is ", "are ", ": "))
    return not (_DENIED_BEFORE.search(lead) or (is_subject and _DENIED_AFTER.match(after)))


def is_bound(before: str) -> bool:
    """Whether the number that follows is rough, or a limit."""
    return bool(_BOUND.search(before))


def is_own_count(before: str, after: str) -> bool:
    """Whether a count is stated as one record's own, and not as a sum, a part or a change."""
    return not (_PART.search(before) or _SUM.search(f"{before} {after}"))
