"""Write the human-labelled part of the training data, and the dev samples."""

import random
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

import click

from factcheck.records import Record, overlap
from factcheck.stream.gold import corrected_spans
from factcheck.syntax.sentences import split_sentences
from recipes.data import read_set, write_records

KINDS = {
    **dict.fromkeys(("Evident Conflict", "Subtle Conflict"), "contradicted"),
    **dict.fromkeys(("Evident Baseless Info", "Subtle Baseless Info", "extrinsic"), "unsupported"),
}


def by_sentence(record: Record) -> Iterator[Record]:
    """A span-labelled summary as one record per sentence, so that sentences can be sampled."""
    for start, end in split_sentences(record["summary"]):
        spans = [
            {
                "start": max(span["start"], start) - start,
                "end": min(span["end"], end) - start,
                "kind": KINDS.get(span.get("type")),
            }
            for span in record["spans"]
            if overlap(span, {"start": start, "end": end})
        ]
        if (text := record["summary"][start:end]).count(" ") >= 3:
            yield {"source": record["source"], "summary": text, "spans": spans}


def is_wrong(record: Record) -> bool:
    return bool(record.get("spans")) or record.get("label") == "inconsistent"


def mix(records: list[Record], right: int, wrong: int, rng: random.Random) -> list[Record]:
    """At most so many of each class."""
    chosen = []
    for wanted, most in ((False, right), (True, wrong)):
        pool = [record for record in records if is_wrong(record) == wanted]
        chosen += rng.sample(pool, min(most, len(pool)))
    return chosen


def wrong_twice(records: list[Record]) -> list[Record]:
    """For sets in which mistakes are rare."""
    return records + [record for record in records if is_wrong(record)]


def defacto(data: Path) -> Iterator[Record]:
    for record in read_set(data, "train/defacto"):
        yield record
        if record["label"] == "inconsistent" and record.get("corrected"):
            yield {"source": record["source"], "summary": record["corrected"], "spans": []}


def falke(data: Path) -> Iterator[Record]:
    seen = set()
    for record in read_set(data, "train/falke-summaries"):
        for sentence in record["sentences"]:
            text = record["summary"][sentence["start"] : sentence["end"]]
            if text not in seen and sentence["label"] in ("consistent", "inconsistent"):
                seen.add(text)
                yield {"source": record["source"], "summary": text, "label": sentence["label"]}


def summedits(data: Path) -> Iterator[Record]:
    """Each edit differs from its document's first summary, which is consistent, by its mistakes."""
    records = read_set(data, "train/summedits")
    seen = set()
    for _, group in groupby(records, key=lambda record: record["source"]):
        edits = list(group)
        original = next(edit["summary"] for edit in edits if edit["id"].endswith("_og"))
        for edit in edits:
            spans = corrected_spans(edit["summary"], original) if is_wrong(edit) else []
            # Among many changes, some are harmless, and nothing says which.
            if is_wrong(edit) and not 1 <= len(spans) <= 2:
                continue
            for sentence in by_sentence({**edit, "spans": spans}):
                if sentence["summary"] not in seen:
                    seen.add(sentence["summary"])
                    yield sentence


def training_sets(data: Path, rng: random.Random) -> dict[str, list[Record]]:
    def sentences(name: str) -> list[Record]:
        return [part for record in read_set(data, f"train/{name}") for part in by_sentence(record)]

    return {
        "defacto": mix(list(defacto(data)), 1700, 1700, rng),
        "falke-summaries": wrong_twice(mix(list(falke(data)), 800, 400, rng)),
        "fever-symmetric": mix(read_set(data, "train/fever-symmetric"), 400, 400, rng),
        "ragtruth-data": mix(sentences("ragtruth-data"), 450, 350, rng),
        "ragtruth-summary": wrong_twice(mix(sentences("ragtruth-summary"), 1300, 400, rng)),
        "summedits": mix(list(summedits(data)), 700, 800, rng),
        "xsumfaith": mix(sentences("xsumfaith"), 150, 300, rng),
    }


@click.group()
def main() -> None:
    pass


@main.command()
@click.argument("data", type=click.Path(exists=True, path_type=Path))
def train(data: Path) -> None:
    for name, records in training_sets(data, random.Random(0)).items():
        write_records({**record, "set": name} for record in records)


@main.command()
@click.argument("data", type=click.Path(exists=True, path_type=Path))
@click.argument("name")
def dev(data: Path, name: str) -> None:
    """Scoring a dev set takes minutes, so those with long texts are sampled."""
    most = 1000 if name == "k2020" else 200
    write_records(mix(read_set(data, f"dev/{name}"), most, most, random.Random(0)))


if __name__ == "__main__":
    main()
