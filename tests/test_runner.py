"""The short cuts of the runner, the splitter and ROUGE give what the plain way gives."""

import json
import re
from collections import Counter
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from factcheck.stream.batching import batches
from factcheck.stream.jsonl import Line, decode, rewrite
from factcheck.stream.runner import Outcome
from factcheck.syntax import sentences
from factcheck.synth.rouge import align, rouge, words_of

TEXTS = st.text("ab A_1é.'-\n", max_size=30)


@given(TEXTS, TEXTS)
def test_rouge_is_the_mean_of_two_f1_scores(claim, sentence):
    words = [re.findall(r"\w+", text.lower()) for text in (claim, sentence)]
    expected = sum(
        (Counter(one) & Counter(other)).total() / max(1, len(one) + len(other))
        for one, other in (words, [list(pairwise(own)) for own in words])
    )
    assert rouge(words_of(claim), words_of(sentence)) == pytest.approx(expected)


@given(st.lists(st.lists(st.sampled_from("ab"), min_size=1, max_size=6), min_size=2))
def test_no_sentence_scores_more_than_the_aligned_one(texts):
    claim, *others = texts
    scores = [rouge(claim, sentence) for sentence in others]
    best = [scores.index(max(scores))] if any(scores) else []
    assert align(" ".join(claim), others) == best


@pytest.mark.parametrize("changes", [{}, {"new": [1]}, {"gone": None}, {"id": 2, "new": 3}])
@pytest.mark.parametrize("separators", [(",", ":"), (", ", ": ")])
def test_a_line_gains_fields_as_if_it_were_rewritten(changes, separators):
    data = json.dumps({"id": 1, "parse": {"a": {}}}, separators=separators).encode()
    outcome = Outcome(Line("-", 1, data), decode(data), changes=changes)
    assert outcome.output() == [rewrite(data, changes)]


@given(st.integers(0, 40), st.integers(1, 9))
def test_batches_hold_every_line_before_a_fault(count, most):
    lines = [Line("-", number, b"{}") for number in range(count)]

    def read():
        yield from lines
        raise OSError

    seen = []
    with pytest.raises(OSError):
        for batch in batches(read(), most):
            assert 0 < len(batch) <= most
            seen += batch
    assert seen == lines


def test_a_sure_stop_is_one_that_the_rules_would_take():
    before = ["Mr", "MR", "no", "ph.d", "U.S", "B.J ", "up", "A", "12", "123", "5%", 'a"', "(a)"]
    after = [" He", "  Al", '" Al', "' 'Al", "” “Al", " 5", " he", " ''Al"]
    texts = [f"{word}.{following}" for word in before for following in after]
    stops = [stop for text in texts for stop in sentences._STOP.finditer(text)]
    sure = [stop for stop in stops if stop["sure"] is not None]
    assert sure and all(sentences._ends_sentence(stop.string, 0, stop, True) for stop in sure)
