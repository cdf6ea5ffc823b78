"""What the value check has found in one sentence."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import Any

from factcheck.records import Span, Unit
from factcheck.tables.expressions import MOST_EVIDENCE, Calculator, as_number
from factcheck.tables.facts import Fact
from factcheck.tables.profile import UNSUPPORTED_SCORE
from factcheck.tables.prose import Passage, Subject

CONFIRMED_SCORE = 0.99
CONTRADICTED_SCORE = 0.03


@dataclass(frozen=True)
class Finding:
    """`holds` is None where the data does not say. `context` is the words that were matched.

    `owner` is the place of the name that a number was tied to.
    """

    places: range
    context: range
    holds: bool | None = None
    facts: list[Fact] = field(default_factory=list)
    correction: Any = None
    unsupported: float = UNSUPPORTED_SCORE
    owner: int | None = None

    def softened(self) -> "Finding":
        """With no sure subject, a mismatch shows only that the claim was not found."""
        return replace(self, holds=None) if self.holds is False else self

    def denied(self, is_value: bool) -> "Finding":
        """After a "not". A count that is denied may well be meant as a bound, so it stays open."""
        holds = None if is_value or self.holds is None else not self.holds
        return replace(self, holds=holds, correction=None)

    def owned(self, subject: Subject) -> "Finding":
        return replace(self, owner=subject.place if len(subject.entities) == 1 else None)


class Ledger:
    """The first finding on a word decides it."""

    def __init__(self, passage: Passage, calculator: Calculator) -> None:
        self.passage, self.calculator = passage, calculator
        self.findings: list[Finding] = []
        self.taken: set[int] = set()

    def add(self, findings: Iterable[Finding]) -> None:
        for finding in findings:
            self.taken.update(finding.places)
            self.findings.append(finding)

    def subject(self, place: int, kind: str = "") -> Subject:
        """Unnamed, it is the whole source, unless a profile has taken that apart."""
        subject, whole = self.passage.subject(place, kind), self.calculator.table.whole
        if not subject.entities:
            return subject if self.calculator.profile.kinds else Subject((whole,))
        return (
            replace(subject, sure=True) if subject.entities[0].fields is whole.fields else subject
        )

    def units(self) -> Iterator[tuple[Unit, Span]]:
        """Each finding, and the stretch of text that it settles."""
        for finding in sorted(self.findings, key=lambda finding: finding.places[0]):
            scores = {True: CONFIRMED_SCORE, False: CONTRADICTED_SCORE, None: finding.unsupported}
            facts = {(fact.path, fact.type): fact for fact in finding.facts}
            unit = Unit(
                **self._span(finding.places),
                score=scores[finding.holds],
                kind="unsupported" if finding.holds is None else "contradicted",
                evidence=[fact.pointer() for fact in facts.values()][:MOST_EVIDENCE],
            )
            if finding.holds is False and finding.correction is not None:
                unit["correction"] = str(finding.correction)
            yield unit, self._span(finding.context)

    def _span(self, places: range) -> Span:
        tokens = self.passage.tokens
        return Span(start=tokens[places[0]].start, end=tokens[places[-1]].end)


def compare(
    said: str, values: list[Any], facts: list[Fact], places: range, context: range
) -> Finding:
    """A number is right if one of the values rounds to it."""
    known = [value for value in values if isinstance(value, int | float)]
    margin = 0.5 * 10 ** -len(said.partition(".")[2])
    if any(abs(as_number(said) - value) <= margin for value in known):
        return Finding(places, context, True, facts)
    correction = (
        str(round(known[0], 6)).removesuffix(".0") if len(values) == len(known) == 1 else None
    )
    return Finding(places, context, False if known else None, facts, correction)
