"""The Python API. `fc-score` is a thin command over it."""

import unicodedata
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from factcheck.errors import RecordError
from factcheck.model.folder import SHIPPED_MODEL, read_manifest
from factcheck.records import Check, Record, Source, Texts
from factcheck.stream.fields import Fields, read_texts
from factcheck.syntax.claims import is_bare_answer
from factcheck.syntax.parser import Parser

if TYPE_CHECKING:
    from factcheck.model.reader import Reader


class Checker:
    """Checks summaries against their sources. The models load on first use.

    `model` is a folder made by fc-train, `parser` a Stanza folder or package, and `threshold`
    overrides the model's own.
    """

    def __init__(
        self,
        model: str | Path | None = None,
        parser: str | None = None,
        threshold: float | None = None,
    ) -> None:
        self._folder = Path(model or SHIPPED_MODEL)
        self._manifest = read_manifest(self._folder)
        self._parser = Parser(parser)
        self._calibration = self._manifest.calibration
        if threshold is not None:
            self._calibration = replace(self._calibration, threshold=threshold)

    def check(self, source: Source, summary: str, question: str | None = None) -> Check:
        """Raises RecordError if the texts cannot be checked."""
        record = {"source": source, "summary": summary, "question": question}
        return self.check_batch([checkable_texts(record, Fields("source", "summary"))])[0]

    def check_batch(self, batch: Sequence[Texts]) -> list[Check]:
        """Texts from `checkable_texts`. Many at once go faster than one by one."""
        from factcheck.model.verdict import judge

        return [
            judge(texts.summary, readings, self._calibration, self._manifest.id)
            for texts, readings in zip(batch, self._reader.read(batch), strict=True)
        ]

    @cached_property
    def _reader(self) -> "Reader":
        from factcheck.model.weights import load_reader

        return load_reader(self._folder, self._manifest, self._parser)


def checkable_texts(record: Record, fields: Fields) -> Texts:
    texts = read_texts(record, fields)
    if is_bare_answer(texts.summary) and not (texts.question or "").strip():
        raise RecordError('a bare yes or no cannot be checked; add its "question"')
    if not texts.summary.isascii() and _is_other_script(texts.summary):
        raise RecordError("the summary is not in English, the one language read; translate it")
    return texts


def _is_other_script(text: str) -> bool:
    letters = [letter for letter in text if letter.isalpha()]
    latin = sum("LATIN" in unicodedata.name(letter, "") for letter in letters)
    return latin < len(letters) / 2
