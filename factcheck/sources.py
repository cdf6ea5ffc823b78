"""Any source as a list of sentences, each with a pointer back to where it came from."""

from dataclasses import dataclass

from factcheck.records import Pointer, Source
from factcheck.syntax.markup import plain_typography
from factcheck.syntax.sentences import split_sentences
from factcheck.tables.facts import Fact, flatten


@dataclass(frozen=True)
class SourceSentence:
    text: str
    pointer: Pointer


def source_sentences(source: Source) -> list[SourceSentence]:
    if isinstance(source, str):
        return _split(source, {})
    if all(isinstance(passage, str) for passage in source) and isinstance(source, list):
        return [
            sentence
            for number, passage in enumerate(source)
            for sentence in _split(passage, {"passage": number})
        ]
    return [
        SourceSentence(sentence.text, _fact_pointer(fact))
        for fact in flatten(source)
        for sentence in _split(fact.sentence(), {})
    ]


def quote(source: Source, pointer: Pointer) -> str:
    """What the source says at `pointer`."""
    if "path" in pointer:
        return Fact(pointer["entity"], pointer["type"], pointer["value"], ()).sentence()
    text = source[pointer["passage"]] if "passage" in pointer else source
    return str(text)[pointer["start"] : pointer["end"]]


def _split(text: str, where: Pointer) -> list[SourceSentence]:
    plain = plain_typography(text)
    return [
        SourceSentence(" ".join(words), {**where, "start": start, "end": end})
        for start, end in split_sentences(text)
        if (words := plain[start:end].split())
    ]


def _fact_pointer(fact: Fact) -> Pointer:
    return {
        "entity": fact.entity,
        "type": fact.type,
        "value": fact.value,
        "side": None,
        "path": list(fact.path),
    }
