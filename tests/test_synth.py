import random

import pytest

from factcheck.synth import removals, rewrites
from factcheck.synth.corruptions import CORRUPTIONS
from factcheck.synth.tree import Tree

CLAIM = "Susan has sold her 12 horses to Peter after the storm."
NEARBY = "David said that she bought a tractor."


@pytest.fixture(scope="module")
def tree(parser):
    return lambda text: Tree(text, parser.parse([text])[0][0])


@pytest.mark.parametrize(
    ("op", "marked"),
    [
        ("entity", {"David"}),
        ("noun", {"a tractor"}),
        ("number", {"10", "11", "13", "14", "15", "22", "24", "36", "120"}),
        ("pronoun", {"his"}),
        ("opposite", {"bought", "before"}),
        ("negation", {"has not"}),
        ("roles", {"Peter", "Susan"}),
        ("splice", {"David"}),
    ],
)
def test_spans_mark_what_was_changed(tree, op, marked):
    claim, nearby = tree(CLAIM), tree(NEARBY)
    for seed in range(10):
        text, spans = CORRUPTIONS[op](claim, [claim, nearby], random.Random(seed))
        assert text != CLAIM and spans
        assert {text[span["start"] : span["end"]] for span in spans} <= marked


def test_removing_support_marks_what_the_source_lost(tree):
    source, spans = removals.remove_support(
        tree(CLAIM), f"{CLAIM} Susan lives alone.", [tree(CLAIM)]
    )
    assert source.strip() == "Susan lives alone."
    assert (
        CLAIM[spans[0]["start"] : spans[-1]["end"]] == "sold her 12 horses to Peter after the storm"
    )


def test_true_rewrites(tree):
    rng = random.Random(0)
    long = tree("The farmer sold the old horses to a neighbour.")
    assert rewrites.compress(long, rng) == "The farmer sold the horses to a neighbour."
    assert rewrites.compress(tree("The farmer never sold the old horses to anyone."), rng) is None
    assert rewrites.respell_numbers("She has 12 horses.") == "She has twelve horses."
    assert rewrites.yes_no_question(tree("Susan has sold the farm.")) == "Has Susan sold the farm?"
