"""The typed records that stages share. Offsets count code points, end exclusive."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple, NotRequired, TypedDict

Record = dict[str, Any]
Source = str | list[Any] | dict[str, Any]
Verdict = Literal["consistent", "inconsistent"]
Label = Literal["consistent", "inconsistent", "unlabeled"]
Kind = Literal["contradicted", "unsupported"]
Units = Literal["phrase", "arc", "sentence"]
KINDS: tuple[Kind, ...] = ("contradicted", "unsupported")

# Where a source says something: offsets, with `passage` for a list, or a fact of a data source.
Pointer = dict[str, Any]


@dataclass(frozen=True)
class Texts:
    """What a record asks to have checked."""

    source: Source
    summary: str
    question: str | None = None


class Span(TypedDict):
    start: int
    end: int


class Word(Span):
    text: str
    tag: str


class Arc(TypedDict):
    """`head` and `dependent` index the sentence's words."""

    head: int
    dependent: int
    relation: str


class Sentence(Span):
    words: list[Word]
    arcs: list[Arc]


class SentenceGold(TypedDict, total=False):
    """What is known of a sentence as a whole."""

    label: Label
    kind: Kind
    corresponding: list[Pointer]


class ArcLabels(SentenceGold):
    """One label per word and per arc of a sentence. What is ignored has None."""

    words: list[Label | None]
    arcs: list[Label | None]


class Phrase(TypedDict):
    words: list[int]
    text: str
    label: NotRequired[Label]


class Link(TypedDict):
    """`head` and `dependent` index the sentence's phrases."""

    head: int
    dependent: int
    label: NotRequired[Label]


class Grouping(SentenceGold):
    phrases: list[Phrase]
    links: list[Link]


class Labelled(NamedTuple):
    """A training record."""

    texts: Texts
    sentences: list[Sentence]
    groupings: list[Grouping]


class _Judged(Span):
    score: float
    kind: Kind
    related: NotRequired[Span]
    correction: NotRequired[str]


class Unit(_Judged):
    """One with `evidence` of its own is a value or word that was judged by itself."""

    evidence: NotRequired[list[Pointer]]


class CheckedSentence(Span):
    score: float
    evidence: list[Pointer]


class Flag(_Judged):
    text: str
    evidence: list[Pointer]


class Check(TypedDict):
    verdict: Verdict
    score: float
    threshold: float
    model: str
    sentences: list[CheckedSentence]
    units: NotRequired[list[Unit]]
    flags: list[Flag]


class Attention(TypedDict):
    """`weights` has a row for each word, and a column for each record."""

    words: list[Span]
    records: list[Any]
    weights: list[list[float]]


def present(record: Record, names: Iterable[str]) -> Record:
    """Those of the named fields that the record has. A null one is absent."""
    return {name: record[name] for name in names if record.get(name) is not None}


def overlap(one: Span, other: Span) -> bool:
    return one["start"] < other["end"] and other["start"] < one["end"]
