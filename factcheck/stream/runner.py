"""The one stage runner: pass-through and failed records, for every command."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from factcheck.errors import FactcheckError, RecordError, first_line
from factcheck.records import Record
from factcheck.stream import jsonl
from factcheck.stream.fields import Fields
from factcheck.stream.jsonl import Line
from factcheck.stream.keys import CHECK, Key, find_fields

ERROR_KEY = "fc_error"


@dataclass(frozen=True)
class Stage:
    """`prepare` takes from one record what `run` needs; `run` works on a batch of those.

    Each result goes under `key`. A stage with no key only reads. The result of a stage that
    `fans_out` is a list, with the fields to set on each copy of the record, its key among them.
    """

    command: str
    key: Key | None
    prepare: Callable[[Record, Fields], Any]
    run: Callable[[list[Any]], list[Any]] = list
    fans_out: bool = False
    # A second key that the stage may set.
    also: Key | None = None

    @property
    def keys(self) -> list[Key]:
        return [key for key in (self.key, self.also) if key]

    @property
    def gains_from_batches(self) -> bool:
        return self.run is not list


@dataclass
class Outcome:
    """What became of one line. `error` is this stage's; an earlier one's stays in the record."""

    line: Line
    record: Record = field(default_factory=dict)
    fields: Fields = Fields()
    value: Any = None
    error: str | None = None
    changes: Record = field(default_factory=dict)
    copies: list[Record] = field(default_factory=lambda: [{}])

    @property
    def failure(self) -> str | None:
        """Why this stage, or an earlier one, could not handle the record."""
        failure = self.changes.get(ERROR_KEY, self.record.get(ERROR_KEY))
        if failure is None:
            return None
        return str(failure.get("message") if isinstance(failure, dict) else failure)

    @property
    def result(self) -> Record:
        """The first record that is written."""
        return self.record | self.changes | self.copies[0]

    def output(self) -> list[bytes]:
        return [self._rewritten(self.changes | copy) for copy in self.copies]

    def untouched(self) -> bytes:
        """For a stage that only reads: its own error would keep a later one from the record."""
        return self.output()[0] if self.record.keys() == {"raw"} else self.line.data

    def _rewritten(self, changes: Record) -> bytes:
        """A line that a stage wrote need not be read again just to gain fields."""
        data, last = self.line.data, next(reversed(self.record), None)
        is_tidy = data[:2] + data[-2:] == b'{"}}' and data.rfind(b",%b:{" % jsonl.encode(last)) > 0
        is_one_line = b"\r" not in data and b"\n" not in data
        if is_tidy and is_one_line and self.record.keys().isdisjoint(changes):
            return b",".join([data[:-1], *jsonl.encode_fields(changes)]) + b"}"
        return jsonl.rewrite(data, changes)


@dataclass
class Tally:
    """What a command reports of some outcomes."""

    errors: list[str] = field(default_factory=list)
    failed_earlier: int = 0
    records: int = 0
    size: int = 0

    def count(self, outcomes: list[Outcome]) -> "Tally":
        for outcome in outcomes:
            if outcome.error:
                self.errors.append(f"{outcome.line.place}: {outcome.error}")
            elif outcome.failure is not None:
                self.failed_earlier += 1
            self.size += len(outcome.line.data) + 1
        self.records += len(outcomes)
        return self


class Written(NamedTuple):
    """Outcomes without their records, which would be slow to send between processes."""

    tally: Tally
    lines: list[bytes]


def run_batch(stage: Stage, lines: list[Line], named: Fields) -> list[Outcome]:
    """One outcome per line, in order."""
    outcomes = [_prepare(stage, line, named) for line in lines]
    _run(stage, [outcome for outcome in outcomes if outcome.failure is None])
    return outcomes


def write_batch(stage: Stage, lines: list[Line], named: Fields) -> Written:
    """For a stage that gains nothing from batches. One record stays in the processor's cache."""
    tally = Tally()
    output: list[bytes] = []
    for line in lines:
        outcomes = run_batch(stage, [line], named)
        tally.count(outcomes)
        output += outcomes[0].output()
    return Written(tally, output)


def _prepare(stage: Stage, line: Line, named: Fields) -> Outcome:
    outcome = Outcome(line)
    try:
        outcome.record = record = jsonl.decode(line.data)
    except RecordError as error:
        outcome.record = {"raw": line.data.decode(errors="backslashreplace")}
        outcome.line = replace(line, data=jsonl.encode(outcome.record))
        _fail(stage, outcome, error)
        return outcome
    if (earlier := record.get(ERROR_KEY)) is not None:
        if not isinstance(earlier, dict) or earlier.get("stage") != stage.command:
            return outcome
        if record.keys() == {"raw", ERROR_KEY} and isinstance(record["raw"], str):
            raw = record["raw"].encode(errors="backslashreplace")
            return _prepare(stage, replace(line, data=raw), named)
        outcome.changes[ERROR_KEY] = None
    try:
        for key in stage.keys:
            if key.is_users_own(record):
                raise RecordError(f'the record has a "{key.name}" field of its own; rename it')
        outcome.fields = find_fields(record, named)
        outcome.value = stage.prepare(record, outcome.fields)
    except FactcheckError:
        raise
    except Exception as error:
        _fail(stage, outcome, error)
    return outcome


def _run(stage: Stage, outcomes: list[Outcome]) -> None:
    """If the batch fails, halve it until the records at fault stand alone."""
    if not outcomes:
        return
    try:
        values = stage.run([outcome.value for outcome in outcomes])
    except FactcheckError:
        raise
    except Exception as error:
        if len(outcomes) == 1:
            _fail(stage, outcomes[0], error)
        else:
            _run(stage, outcomes[: len(outcomes) // 2])
            _run(stage, outcomes[len(outcomes) // 2 :])
        return
    for outcome, value in zip(outcomes, values, strict=True):
        outcome.value = value
        if stage.fans_out:
            outcome.copies = [_stamped_copy(stage, outcome, copy) for copy in value]
        elif stage.key:
            stamped = stage.key.stamped(value, outcome.record, outcome.fields)
            outcome.changes[stage.key.name] = stamped


def _stamped_copy(stage: Stage, outcome: Outcome, copy: Record) -> Record:
    """A text that the copy sets is found under its usual name from now on."""
    moved = {role: role for role in ("source", "summary") if role in copy}
    named = tuple(role for role in outcome.fields.named if role not in moved)
    fields = replace(outcome.fields, named=named, **moved)
    record = outcome.record | copy
    return copy | {key.name: key.stamped(copy[key.name], record, fields) for key in stage.keys}


def _fail(stage: Stage, outcome: Outcome, error: Exception) -> None:
    outcome.value = None
    outcome.error = (
        str(error)
        if isinstance(error, RecordError)
        else f"unexpected {type(error).__name__}: {first_line(error)}; "
        "if no stage's key was edited by hand, please report this"
    )
    # A stage that only reads takes nothing away.
    for key in (*stage.keys, CHECK) if stage.key else ():
        if key.is_in(outcome.record):
            outcome.changes[key.name] = None
    outcome.changes[ERROR_KEY] = {
        "stage": stage.command,
        "file": outcome.line.file,
        "line": outcome.line.number,
        "message": outcome.error,
    }
