"""Read a dev set whole before training, since a run cannot be resumed with a mended one."""

from factcheck.checkable import checkable_texts
from factcheck.cli.run import Input
from factcheck.errors import FactcheckError
from factcheck.model.calibrate import DevSet
from factcheck.model.reader import Reader
from factcheck.records import Record, Texts
from factcheck.stream.fields import Fields
from factcheck.stream.gold import required_label
from factcheck.stream.runner import Stage


def read_dev_set(file: str, fields: Fields, reader: Reader) -> DevSet:
    def prepare(record: Record, found: Fields) -> tuple[Texts, bool]:
        label = required_label(record)
        return checkable_texts(record, found), label == "consistent"

    def require_fit(batch: list[tuple[Texts, bool]]) -> list[tuple[Texts, bool]]:
        reader.prepare([texts for texts, _ in batch])
        return batch

    records = Input((file,), fields)
    pairs = list(records.values(Stage("fc-train", None, prepare, require_fit)))
    if records.status():
        raise FactcheckError(f"{file} has records that cannot be used; mend or remove them")
    consistent = [label for _, label in pairs]
    if len(set(consistent)) < 2:
        raise FactcheckError(f"{file} must hold both consistent and inconsistent summaries")
    return DevSet(file, [texts for texts, _ in pairs], consistent)
