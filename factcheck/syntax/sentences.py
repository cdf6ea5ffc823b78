"""Split text into sentences by rule.

A neural splitter costs more than the encoder on long sources. This one also copes with
lower-cased text and unbalanced quotes. When in doubt it does not split, since half a sentence
says something else than the whole.
"""

import re
from collections.abc import Iterator
from itertools import groupby, pairwise

from factcheck.syntax.vocabulary import ABBREVIATIONS, NEVER_LAST, SENTENCE_OPENERS

# Longer runs are cut into pieces, so that a claim and its evidence always fit the encoder.
MAX_CHARACTERS = 600

Bounds = tuple[int, int]

_PARAGRAPH = re.compile(r"\S[^\n]*(?:\n[^\S\n]*\S[^\n]*)*")
_LINE = re.compile(r"[^\n]+")
_OWN_LINE = re.compile(r"\s*(?:[-*+•#>|]+\s|\d{1,2}[.)]\s|\*\*|\w[\w .'-]{0,30}:\s)")
_HEADING = re.compile(r"\s*#+\s")
_AFTER_NO_ABBREVIATION = "".join(
    rf"(?<!\b(?i:{'|'.join(map(re.escape, words))})\.)"
    for _, words in groupby(sorted(ABBREVIATIONS, key=len), key=len)
)
_STOP = re.compile(
    rf"""
    [.!?…]  # first, so that the search can skip to it
    (?: (?P<sure>  # most stops: `_ends_sentence` would say yes, but slowly
          (?: (?<=[a-zA-Z]{{2}}\.) {_AFTER_NO_ABBREVIATION} | (?<=\d{{3}}\.) | (?<=["”)%]\.) )
          ["'”’]? (?=\ +["'“‘]?[A-Z])
        )
      | (?<![.!?…]{{2}}) [.!?…]*+ (?:["'”’)\]*]|\ ''|\ ?\[\d{{1,2}}\])*+ (?=\s)
      | (?<=[a-z]{{2}}[.!?]) (?=[A-Z][a-z]*\ )  # scraped pages lose the space: "in June.But his"
    )
    (?=(?P<gap>\s*+))
    """,
    re.VERBOSE,
)
_LAST_WORD = re.compile(r"[\w.'’]*$")
_NEXT_WORD = re.compile(r"""[\s"'“‘`(]*+(\w+|\S?)""")
_INITIALS = re.compile(r"(?:[^\W\d_]\.)*[^\W\d_]")
# Tokenisers part the last stop from a name's initials: "B.J . Orr".
_PARTED_INITIALS = re.compile(r"(?<![\w.])[A-Z]\.[A-Z] $")
_CUTS = ("; ", ", ", " ")


def split_sentences(text: str) -> list[Bounds]:
    """The bounds of each sentence. Together they hold everything but outer white space."""
    bounds: list[Bounds] = []
    for block in _blocks(text):
        for start, end in _sentences(text, *trimmed(text, *block)):
            if end - start > MAX_CHARACTERS:
                bounds += _pieces(text, start, end)
            else:
                bounds.append((start, end))
    return bounds


def sentences_of(text: str) -> list[str]:
    return [text[start:end] for start, end in split_sentences(text)]


def trimmed(text: str, start: int, end: int) -> Bounds:
    part = text[start:end].lstrip()
    start = end - len(part)
    return start, start + len(part.rstrip())


def _blocks(text: str) -> Iterator[Bounds]:
    """Lines, except that those of a hard-wrapped paragraph stay together."""
    for paragraph in _PARAGRAPH.finditer(text):
        breaks = list(pairwise(_LINE.finditer(text, *paragraph.span())))
        wrapped = any(_runs_on(line[0], following[0]) for line, following in breaks)
        start = paragraph.start()
        for line, following in breaks:
            if not wrapped or _set_apart(line[0], following[0]):
                yield start, line.end()
                start = following.start()
        yield start, paragraph.end()


def _set_apart(line: str, following: str) -> bool:
    return bool(line.rstrip().endswith(":") or _HEADING.match(line) or _OWN_LINE.match(following))


def _runs_on(line: str, following: str) -> bool:
    last = line.split()[-1]
    if _set_apart(line, following) or last.endswith((".", "!", "?")):
        return False
    return following.lstrip()[0].islower() or last.endswith(",") or last in NEVER_LAST


def _sentences(text: str, first: int, last: int) -> Iterator[Bounds]:
    # By itself, or one curly quote anywhere would make it wide, and slower to search.
    block, start = text[first:last], 0
    # In lower-cased text, a small letter after a stop says nothing.
    cased = not block.islower()
    for stop in _STOP.finditer(block):
        if stop["sure"] is not None or _ends_sentence(block, start, stop, cased):
            yield first + start, first + stop.end()
            start = stop.end("gap")
    yield first + start, last


def _ends_sentence(text: str, start: int, stop: re.Match[str], cased: bool) -> bool:
    before = text[max(start, stop.start() - 16) : stop.start()]
    word = _LAST_WORD.findall(before)[0].lower()
    following = match[1] if (match := _NEXT_WORD.match(text, stop.end())) else ""
    if stop[0] != ".":
        # '"Why?" she asked' and 'well... maybe' go on.
        return not following[:1].islower() or (not cased and stop[0] in ("!", "?", '."', ". ''"))
    if word.isdigit() and len(word) <= 2 and before.strip() == word:
        return False  # a list number
    if cased and word and following.islower():
        return False  # an abbreviation that is not listed
    if word == "no":
        return not following[:1].isdigit()
    if _PARTED_INITIALS.search(before) and following[:1].isupper():
        return following in SENTENCE_OPENERS
    if word in ABBREVIATIONS or _INITIALS.fullmatch(word):
        return following in SENTENCE_OPENERS
    return True


def _pieces(text: str, start: int, end: int) -> Iterator[Bounds]:
    while end - start > MAX_CHARACTERS:
        limit = start + min(MAX_CHARACTERS, (end - start) * 2 // 3)
        cuts = (text.rfind(mark, start + MAX_CHARACTERS // 3, limit) + 1 for mark in _CUTS)
        cut = next(filter(None, cuts), limit)
        yield trimmed(text, start, cut)
        start = cut
        while text[start].isspace():
            start += 1
    yield start, end
