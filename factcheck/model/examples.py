"""Training examples: each labelled claim beside a window of its source, in seeded batches."""

import hashlib
import math
import random
from collections.abc import Iterator, Sequence
from dataclasses import replace

from factcheck.model.claim import find_claims
from factcheck.model.encoder import Encoder
from factcheck.model.evidence import Ranking, index_source
from factcheck.model.inputs import Look, make_look
from factcheck.model.settings import Settings
from factcheck.records import Labelled

# The share of claims that are shown with the window of a second look.
_WIDE_SHARE = 0.15
# Batches are cut from pools of this many, sorted by length.
_POOL_BATCHES = 25


def make_examples(
    encoder: Encoder, settings: Settings, record: Labelled, rng: random.Random
) -> Iterator[Look]:
    """Evidence is chosen as in scoring. Claims with no label at all are left out."""
    index = index_source(record.texts.source)
    for claim in find_claims(*record):
        labels = {claim.grouping["label"], *(phrase["label"] for phrase in claim.phrases)}
        if labels != {"unlabeled"}:
            turn = int(rng.random() < _WIDE_SHARE)
            # Outside ASCII, lower-casing can move the words' offsets.
            if settings.lower_case and rng.random() < settings.lower_case and claim.text.isascii():
                claim = replace(claim, text=claim.text.lower())
            yield make_look(encoder, settings, claim, Ranking(index, claim.text), turn)


def plan_batches(examples: Sequence[Look], settings: Settings) -> list[list[int]]:
    """Every batch of every epoch, so that a step number is enough to resume."""
    rng = random.Random(settings.seed)
    size, pool = settings.batch_size, settings.batch_size * _POOL_BATCHES
    steps = settings.steps or settings.epochs * math.ceil(len(examples) / size)
    plan: list[list[int]] = []
    while len(plan) < steps:
        order = rng.sample(range(len(examples)), len(examples))
        for first in range(0, len(order), pool):
            order[first : first + pool] = sorted(
                order[first : first + pool], key=lambda number: len(examples[number])
            )
        batches = [order[first : first + size] for first in range(0, len(order), size)]
        rng.shuffle(batches)
        plan += batches
    return plan[:steps]


def fingerprint(examples: Sequence[Look]) -> str:
    digest = hashlib.sha256()
    for look in examples:
        digest.update(look.tokens["input_ids"].tobytes())
        digest.update(repr(look.claim.grouping).encode())
    return digest.hexdigest()[:16]
