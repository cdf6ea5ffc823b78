"""The runner's and ROUGE's short cuts give what the plain way gives."""

import json
import re
from collections import Counter
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from factcheck.stream.jsonl import Line, decode, rewrite
from factcheck.stream.runner import Outcome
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
    claim, *sentences = texts
    scores = [rouge(claim, sentence) for sentence in sentences]
    best = [scores.index(max(scores))] if any(scores) else []
    assert align(" ".join(claim), sentences) == best


@pytest.mark.parametrize("changes", [{}, {"new": [1]}, {"gone": None}, {"id": 2, "new": 3}])
@pytest.mark.parametrize("separators", [(",", ":"), (", ", ": ")])
def test_a_line_gains_fields_as_if_it_were_rewritten(changes, separators):
    data = json.dumps({"id": 1, "parse": {"a": {}}}, separators=separators).encode()
    outcome = Outcome(Line("-", 1, data), decode(data), changes=changes)
    assert outcome.output() == [rewrite(data, changes)]
