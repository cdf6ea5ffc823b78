"""Content plans: the few records, of a source's hundreds, that one sentence is read against."""

from collections.abc import Iterator
from typing import NamedTuple

from factcheck.model.evidence import Ranking, index_source
from factcheck.records import Source, Texts
from factcheck.sources import SourceSentence
from factcheck.syntax.sentences import split_sentences
from factcheck.tables.check import Data
from factcheck.tables.entities import Entity
from factcheck.tables.prose import Passage

_PLAN_WORDS = 120
_MOST_ENTITIES = 3
_GENERATED_SENTENCES = 6


class Plan(NamedTuple):
    """`start` and `end` bound the sentence in its summary."""

    start: int
    end: int
    records: list[SourceSentence]


def plan_summary(texts: Texts, data: Data | None) -> list[Plan]:
    """With a profile's labels, the rows of whom a sentence is about. Else what has its words."""
    if data and data.profile.labels and data.table.entities:
        return [
            Plan(passage.start, passage.end, _rows(data, _about(passage) or _leading(data)[:2]))
            for passage in data.read(texts.summary)
        ]
    index = index_source(texts.source)
    return [
        Plan(start, end, [index.sentences[number] for number in sorted(window)])
        for start, end in split_sentences(texts.summary)
        for window in [Ranking(index, texts.summary[start:end]).window(_PLAN_WORDS)]
    ]


def plan_writing(source: Source, data: Data | None) -> list[list[SourceSentence]]:
    """The records for each sentence of a text that is yet to be written."""
    if data and data.profile.labels and data.table.entities:
        leading = _leading(data)[:_GENERATED_SENTENCES]
        groups = [entity for entity in leading if entity.is_group]
        subjects = [groups, *([entity] for entity in leading if not entity.is_group)]
        return [_rows(data, entities) for entities in subjects if entities]
    index = index_source(source)
    return [[index.sentences[number] for number in index.lead(2 * _PLAN_WORDS)]]


def _about(passage: Passage) -> list[Entity]:
    subjects = passage.subject(0, "").entities if passage.tokens else ()
    named = (token.entities[0] for token in passage.tokens if token.entities)
    return list(dict.fromkeys((*named, *subjects)))[:_MOST_ENTITIES]


def _leading(data: Data) -> list[Entity]:
    def worth(entity: Entity) -> float:
        value, _ = data.calculator.work_out(data.profile.worth, entity)
        return value if isinstance(value, int | float) else 0

    return sorted(data.table.entities, key=worth, reverse=True)


def _rows(data: Data, entities: list[Entity]) -> list[SourceSentence]:
    return [record for entity in (*entities, data.table.whole) for record in _row(data, entity)]


def _row(data: Data, entity: Entity) -> Iterator[SourceSentence]:
    """Each labelled field as "points 38;". A derived one is the whole source's."""
    for name, label in data.profile.labels.items():
        if name in entity.fields:
            fact = entity.fields[name][0]
            yield SourceSentence(f"{label} {fact.value};".strip(), fact.pointer())
        elif entity is data.table.whole and name in data.profile.derived:
            value, facts = data.calculator.work_out(name, entity)
            if value is not None and facts:
                yield SourceSentence(f"{label} {value};", facts[0].pointer())
