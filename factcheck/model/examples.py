"""Training examples: each claim beside a window of its source, in seeded batches."""

import hashlib
import math
import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from factcheck.model.claim import find_claims
from factcheck.model.encoder import Encoder
from factcheck.model.evidence import SHORT_WINDOW, Ranking, index_source
from factcheck.model.inputs import Look, encode, longest_look, make_look
from factcheck.model.reader import Reader, Reading
from factcheck.model.settings import Settings
from factcheck.model.targets import Targets, gold_targets, with_teachers
from factcheck.records import Labelled

# The shares of claims that are shown with the window of a second look, and of copies that are
# shown with more than their own sentences, so that they learn to pass over the others.
_WIDE_SHARE = 0.2
_MIDDLE_SHARE = 0.55
# With a teacher, this share of claims is also shown without one of its best sentences.
_WITHHELD_SHARE = 0.2
# Batches are cut from pools of this many, sorted by length.
_POOL_BATCHES = 25
_TAUGHT_AT_ONCE = 4096


@dataclass(frozen=True)
class Example:
    look: Look
    targets: Targets

    def __len__(self) -> int:
        return len(self.look)


def make_examples(
    encoder: Encoder, settings: Settings, record: Labelled, rng: random.Random, taught: bool
) -> Iterator[Example]:
    """Evidence is chosen as in scoring. A claim with no label is of use only if `taught`."""
    index = index_source(record.texts.source)
    for claim in find_claims(*record):
        # Outside ASCII, lower-casing can move the words' offsets.
        if rng.random() < settings.lower_case and claim.text.isascii():
            claim = replace(claim, text=claim.text.lower(), query=claim.query.lower())
        ranking = Ranking(index, claim.query)
        window = ranking.look_at(claim.leans, again=rng.random() < _WIDE_SHARE)
        if ranking.is_copy and rng.random() < _MIDDLE_SHARE:
            window = ranking.window(SHORT_WINDOW)
        look = make_look(encoder, settings, claim, ranking, window)
        targets = gold_targets(look, settings.units)
        if taught or targets.has_labels:
            yield Example(look, targets)
        if taught and len(window) > 2 and rng.random() < _WITHHELD_SHARE:
            del window[rng.randrange(2)]
            look = make_look(encoder, settings, claim, ranking, window)
            yield Example(look, gold_targets(look, settings.units).withheld())


def teach(teachers: Sequence[Reader], examples: Sequence[Example]) -> Iterator[Example]:
    """Each teacher reads the same evidence, with its own tokenizer."""
    for first in range(0, len(examples), _TAUGHT_AT_ONCE):
        part = examples[first : first + _TAUGHT_AT_ONCE]
        readings = [_readings(teacher, part) for teacher in teachers]
        for number, example in enumerate(part):
            own = [found[number] for found in readings if number in found]
            yield Example(example.look, with_teachers(example.targets, own)) if own else example


def _readings(teacher: Reader, examples: Sequence[Example]) -> dict[int, Reading]:
    """Its encoder may be shorter than the student's. It says nothing of what it cannot hold."""
    given = (example.look for example in examples)
    looks = (encode(teacher.encoder, one.claim, one.cover, one.evidence) for one in given)
    limit = longest_look(teacher.encoder)
    fitting = {number: look for number, look in enumerate(looks) if len(look) <= limit}
    return dict(zip(fitting, teacher.run([*fitting.values()]), strict=True))


def plan_batches(examples: Sequence[Example], settings: Settings) -> list[list[int]]:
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


def fingerprint(examples: Sequence[Example]) -> str:
    digest = hashlib.sha256()
    for look in (example.look for example in examples):
        digest.update(look.tokens["input_ids"].tobytes())
        digest.update(repr(look.claim.grouping).encode())
    return digest.hexdigest()[:16]
