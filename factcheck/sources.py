"""Any source as a list of sentences, each with a pointer back to where it came from."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import replace
from typing import Any, NamedTuple

from factcheck.records import Pointer, Source
from factcheck.syntax.markup import plain_typography
from factcheck.syntax.sentences import Bounds, split_sentences
from factcheck.tables.facts import Fact, flatten

_TURN = re.compile(r"^(?P<speaker>[#A-Z][\w#.'-]*+(?: [\w#.'()-]++){0,3}:) .*", re.MULTILINE)


class SourceSentence(NamedTuple):
    """`bounds` are offsets into what it is `within`: a passage, a value, or else the source."""

    text: str
    within: Pointer
    bounds: Bounds | None = None

    @property
    def pointer(self) -> Pointer:
        if self.bounds is None:
            return self.within
        return {**self.within, "start": self.bounds[0], "end": self.bounds[1]}


def is_data(source: Source) -> bool:
    if isinstance(source, list):
        return not all(isinstance(passage, str) for passage in source)
    return isinstance(source, dict)


def source_sentences(source: Source) -> list[SourceSentence]:
    if isinstance(source, str):
        return _split(source, {})
    if not is_data(source):
        return [
            sentence
            for number, passage in enumerate(source)
            for sentence in _split(passage, {"passage": number})
        ]
    return [sentence for fact in flatten(source) for sentence in _fact_sentences(fact)]


def quote(source: Source, pointer: Pointer) -> str:
    """What the source says at `pointer`."""
    if "path" in pointer:
        return Fact(pointer["entity"], pointer["type"], pointer["value"], ()).sentence()
    text = source[pointer["passage"]] if "passage" in pointer else source
    return str(text)[pointer["start"] : pointer["end"]]


def is_pointer(source: Source, record: Any) -> bool:
    """A record in a user's own attention may have any shape."""
    try:
        quote(source, record)
    except (LookupError, TypeError):
        return False
    return True


def _split(text: str, where: Pointer) -> list[SourceSentence]:
    """In a transcript, each sentence is read with its speaker's name."""
    plain = plain_typography(text)
    turns = _turns(plain)
    starts = [turn.start() for turn in turns]
    sentences = []
    for bounds in split_sentences(text):
        start, end = bounds
        words = plain[start:end].strip()
        if "  " in words or "\n" in words:
            words = " ".join(words.split())
        if not words:
            continue
        if turns and (before := bisect_right(starts, start)):
            turn = turns[before - 1]
            if turn.end("speaker") <= start < turn.end():
                words = f"{turn['speaker']} {words}"
        sentences.append(SourceSentence(words, where, bounds))
    return sentences


def _turns(text: str) -> list[re.Match[str]]:
    """Lines that begin with a name and a colon, if some name begins more than one."""
    turns = list(_TURN.finditer(text)) if "\n" in text and ": " in text else []
    return turns if len({turn["speaker"] for turn in turns}) < len(turns) else []


def _fact_sentences(fact: Fact) -> Iterator[SourceSentence]:
    """Of a value that is a longer text, each sentence is a fact, with offsets into the value."""
    bounds = split_sentences(fact.value) if isinstance(fact.value, str) else []
    for own in bounds if len(bounds) > 1 else (None,):
        part = replace(fact, value=fact.value[slice(*own)]) if own else fact
        text = " ".join(plain_typography(part.sentence()).split())
        yield SourceSentence(text, part.pointer(), own)
