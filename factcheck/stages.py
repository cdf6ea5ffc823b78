"""The work of fc-parse, fc-score and fc-show, as stages for the runner."""

from dataclasses import replace
from typing import Any, NamedTuple

from factcheck.checkable import checkable_texts
from factcheck.checker import Checker
from factcheck.errors import RecordError
from factcheck.flags import at_threshold
from factcheck.records import Attention, Check, Record, Texts
from factcheck.stream.fields import Fields, read_summary, read_texts
from factcheck.stream.keys import ATTENTION, CHECK, PARSE, REVIEW
from factcheck.stream.runner import Stage
from factcheck.syntax.parser import Parser


class Checked(NamedTuple):
    texts: Texts
    check: Check
    attention: Attention | None = None


def parse_stage(parser: Parser) -> Stage:
    def prepare(record: Record, fields: Fields) -> dict[str, str | list[str]]:
        # Parsing needs no source, but a bad one is best found at the first stage.
        summary = (
            read_texts(record, fields).summary if fields.source else read_summary(record, fields)
        )
        others = {name: record[name] for name in PARSE.basis if _is_text(record.get(name))}
        return {"summary": summary, **others}

    def run(batch: list[dict[str, str | list[str]]]) -> list[Record]:
        texts = [
            text
            for wanted in batch
            for value in wanted.values()
            for text in ([value] if isinstance(value, str) else value)
        ]
        parses = iter(parser.parse(texts))
        return [
            {
                name: next(parses) if isinstance(value, str) else [next(parses) for _ in value]
                for name, value in wanted.items()
            }
            for wanted in batch
        ]

    return Stage(PARSE.command, PARSE, prepare, run)


def score_stage(checker: Checker) -> Stage:
    return Stage(CHECK.command, CHECK, checkable_texts, checker.check_batch)


def show_stage(threshold: float | None = None) -> Stage:
    def prepare(record: Record, fields: Fields) -> Checked:
        texts, check, attention = read_checked(record, fields)
        if threshold is not None:
            if "units" not in check:
                raise RecordError("--threshold needs the units; run fc-score without --brief")
            check = at_threshold(texts.summary, check, threshold)
        return Checked(texts, check, attention)

    return Stage(REVIEW.command, None, prepare)


def review_stage(threshold: float | None = None) -> Stage:
    """For records that may get a `review`."""
    return replace(show_stage(threshold), also=REVIEW)


def read_check(record: Record, fields: Fields) -> Check:
    check = CHECK.read(record, fields)
    if "verdict" not in check or "score" not in check:
        raise RecordError('"check" is not a result of fc-score; rename it, and run fc-score')
    return check


def read_checked(record: Record, fields: Fields) -> Checked:
    check = read_check(record, fields)
    # fc-score leaves the attention of an earlier text as it is.
    attention = record[ATTENTION.name] if ATTENTION.is_current(record, fields) else None
    return Checked(read_texts(record, fields), check, attention)


def _is_text(value: Any) -> bool:
    if isinstance(value, list):
        return all(isinstance(item, str) for item in value)
    return isinstance(value, str)
