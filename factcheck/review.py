"""Edits to a summary and a person's decisions on its flags, and the record that keeps them."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any, TypedDict

from factcheck.attn.matrix import SUPPLIED
from factcheck.flags import make_check
from factcheck.records import Attention, Check, Flag, Record, Span, Texts, overlap, present
from factcheck.stages import Checked
from factcheck.stream.fields import Fields
from factcheck.stream.gold import GOLD_FIELDS
from factcheck.stream.keys import ATTENTION, CHECK, REVIEW
from factcheck.syntax.vocabulary import FUNCTION_WORDS

_ONE = ("1", "a", "an", "one")
_COUNTED_NOUN = re.compile(r" (?:[a-z]+-)*[a-z]+\b")
_NOT_NOUN = re.compile(r" (?:out|percent|total|personal|\w+(?:ed|ive))")


class Decision(TypedDict):
    start: int
    end: int
    wrong: bool


@dataclass(frozen=True)
class Draft:
    """A record as it stands. From an edit until its next check, `unchecked` says why."""

    texts: Texts
    check: Check
    attention: Attention | None = None
    decisions: tuple[Decision, ...] = ()
    complete: bool = False
    unchecked: str = ""

    @classmethod
    def of(cls, record: Record, fields: Fields, checked: Checked) -> "Draft":
        review = record[REVIEW.name] if REVIEW.is_current(record, fields) else {}
        return cls(*checked, tuple(review.get("decisions", ())), review.get("complete", False))

    def decision(self, span: Span) -> bool | None:
        return next((one["wrong"] for one in self.decisions if overlap(one, span)), None)

    def decided(self, span: Span, wrong: bool | None) -> "Draft":
        others = [one for one in self.decisions if not overlap(one, span)]
        own = [] if wrong is None else [Decision(start=span["start"], end=span["end"], wrong=wrong)]
        decisions = sorted(others + own, key=lambda one: one["start"])
        return replace(self, decisions=tuple(decisions), complete=False)

    def edited(self, span: Span, text: str) -> "Draft":
        """What was said of the replaced words goes, and the rest moves with its words."""
        summary = self.texts.summary
        texts = replace(
            self.texts, summary=summary[: span["start"]] + text + summary[span["end"] :]
        )
        shift = len(texts.summary) - len(summary)

        def moved(items: Iterable[Any]) -> list[Any]:
            return [_shifted(item, span, shift) for item in items if not overlap(item, span)]

        sentences = [_shifted(sentence, span, shift) for sentence in self.check["sentences"]]
        units = moved(self.check.get("units", self.check["flags"]))
        check = make_check(
            texts.summary, sentences, units, self.check["threshold"], self.check["model"]
        )
        attention = self.attention and Attention(
            words=moved(self.attention["words"]),
            records=self.attention["records"],
            weights=[
                row
                for word, row in zip(
                    self.attention["words"], self.attention["weights"], strict=True
                )
                if not overlap(word, span)
            ],
        )
        return Draft(texts, check, attention, tuple(moved(self.decisions)), unchecked="edited")

    def corrected(self, flag: Flag) -> "Draft":
        """The noun follows its number: "a steal" becomes "2 steals"."""
        text, end = str(flag["correction"]), flag["end"]
        noun = _COUNTED_NOUN.match(self.texts.summary, end)
        is_noun = noun and noun[0][1:] not in FUNCTION_WORDS and not _NOT_NOUN.fullmatch(noun[0])
        if noun and is_noun and text.isdigit() and (text in _ONE) != (flag["text"].lower() in _ONE):
            text, end = text + noun[0].removesuffix("s") + "s" * (text not in _ONE), noun.end()
        return self.edited(Span(start=flag["start"], end=end), text)

    def changes(self, record: Record, fields: Fields, first: "Draft") -> Record:
        """What to set on the record that `first` was made of. Nothing of the user's is lost."""
        if self == first:
            return {}
        earlier = record[REVIEW.name] if REVIEW.is_in(record) else {}
        is_edited = self.texts != first.texts
        gone = [*GOLD_FIELDS] if is_edited or self.complete or earlier.get("complete") else []
        gone += [SUPPLIED] if is_edited else []
        changes: Record = dict.fromkeys(gone)
        ours = ("label", "spans") if earlier.get("complete") else ()
        replaced = present(record, (name for name in gone if name not in ours))
        if is_edited:
            name = fields.summary or "summary"
            is_tokens = isinstance(record[name], list)
            changes[name] = self.texts.summary.split(" ") if is_tokens else self.texts.summary
            changes |= {ATTENTION.name: None} if ATTENTION.is_in(record) else {}
            changes[CHECK.name] = (
                None if self.unchecked else CHECK.stamped(self.check, record | changes, fields)
            )
        if self.complete:
            spans = [
                Span(start=one["start"], end=one["end"]) for one in self.decisions if one["wrong"]
            ]
            changes |= {"spans": spans, "label": "inconsistent" if spans else "consistent"}
        review = {
            "original": earlier.get("original", first.texts.summary),
            "decisions": self.decisions,
            "complete": self.complete,
            "replaced": replaced | earlier.get("replaced", {}),
        }
        return changes | {REVIEW.name: REVIEW.stamped(review, record | changes, fields)}


def with_corrections(draft: Draft) -> Draft:
    """From the right, so that offsets hold. A flag that a person dismissed is left."""
    for flag in reversed(draft.check["flags"]):
        if "correction" in flag and draft.decision(flag) is not False:
            draft = draft.corrected(flag)
    return draft


def _shifted(item: Any, edit: Span, shift: int) -> Any:
    def place(offset: int) -> int:
        return offset + shift if offset >= edit["end"] else min(offset, edit["end"] + shift)

    moved = {**item, "start": place(item["start"]), "end": place(item["end"])}
    if "related" in item:
        moved["related"] = _shifted(item["related"], edit, shift)
    return moved
