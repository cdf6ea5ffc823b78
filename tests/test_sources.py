from functools import reduce
from operator import getitem

import pytest
from hypothesis import given
from hypothesis import strategies as st

from factcheck.model.evidence import Ranking, SourceIndex
from factcheck.sources import quote, source_sentences

WORDS = st.sampled_from("mill river Ann sold 12 the she town wool burned".split())
SENTENCES = st.lists(WORDS, min_size=2, max_size=30).map(lambda words: f"So {' '.join(words)}.")
KEYS = st.sampled_from(["name", "size", "0", "1"])
DATA = st.dictionaries(
    KEYS,
    st.recursive(
        st.none() | st.booleans() | st.integers() | WORDS,
        lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=3),
    ),
)


def test_rows_and_columns_give_the_same_facts():
    rows = [{"player": "Kim", "freeThrows": 7, "captain": False}]
    columns = {"player": {"0": "Kim"}, "freeThrows": {"0": 7}, "captain": {"0": False}}
    for table in (rows, columns):
        texts = [sentence.text for sentence in source_sentences(table)]
        assert texts == ["player: Kim.", "Kim - free Throws: 7.", "Kim - captain: no."]


@pytest.mark.parametrize(
    ("data", "last"),
    [
        ({"revenue": {"2020": 3, "2021": 4}}, "revenue 2021: 4."),
        ([{"year": 2021, "revenue": 4}], "year 2021 - revenue: 4."),
        ([["name", "age"], ["Kim", 40]], "Kim - age: 40."),
    ],
)
def test_a_value_keeps_what_it_belongs_to(data, last):
    assert source_sentences(data)[-1].text == last


def test_evidence_in_a_long_value_is_one_sentence():
    pointer = source_sentences({"page": "It rained. We left."})[1].pointer
    assert (pointer["value"], pointer["start"], pointer["end"]) == ("We left.", 11, 19)


@given(DATA)
def test_a_path_leads_to_its_value(data):
    for sentence in source_sentences(data):
        assert reduce(getitem, sentence.pointer["path"], data) == sentence.pointer["value"]


@given(st.lists(st.lists(SENTENCES, max_size=3).map(" ".join), min_size=1))
def test_a_pointer_leads_to_its_sentence(passages):
    for source in (passages, "\n".join(passages)):
        assert all(quote(source, one.pointer) == one.text for one in source_sentences(source))


@given(st.lists(SENTENCES, max_size=80), st.data())
def test_the_support_is_found_wherever_it_stands(others, data):
    place = data.draw(st.integers(0, len(others)))
    source = " ".join([*others[:place], "Quentin repaired the viaduct.", *others[place:]])
    index = SourceIndex(source)
    window = Ranking(index, "the viaduct was repaired by quentin").window(60)
    assert window[0] == place and len(set(window)) == len(window)
    assert sum(index.sizes[number] for number in window) <= 80


def test_two_columns_of_one_name_both_count():
    sentences = source_sentences([["name", "score", "score"], ["Kim", 3, 4]])
    assert [sentence.pointer["value"] for sentence in sentences] == ["Kim", 3, 4]
