import pytest
from helpers import Run
from hypothesis import given
from hypothesis import strategies as st

from factcheck.synth.selection import select_central, select_for

SENTENCES = [
    "The harbour ferry will stop on 3 November.",
    "Its engine needs repairs.",
    "Captain Noor Haddad said the ferry repairs should take six weeks.",
    "Drivers can use the old bridge.",
]
STORY = " ".join(SENTENCES)
HIGHLIGHTS = "Drivers can use the bridge\nHarbour ferry will stop for six weeks, Haddad said"
EXPECTED = [[SENTENCES[3]], [SENTENCES[0], SENTENCES[2]]]


@pytest.mark.parametrize(
    ("record", "flags"),
    [
        ({"source": STORY, "reference": HIGHLIGHTS}, ""),
        ({"source": STORY, "reference": HIGHLIGHTS.split("\n")}, ""),
        ({"source": SENTENCES, "reference": HIGHLIGHTS}, ""),
        ({"article": STORY, "highlights": HIGHLIGHTS}, ""),
        ({"document": STORY, "summary": HIGHLIGHTS}, ""),
        ({"body": STORY, "gist": HIGHLIGHTS}, "--source-field body --summary-field gist"),
    ],
)
def test_each_reference_sentence_gets_its_sentence_or_pair(record, flags):
    selected = Run(f"fc-select {flags}", [record]).ok.records
    assert [one["inputs"] for one in selected] == EXPECTED
    assert [one["reference"] for one in selected] == HIGHLIGHTS.split("\n")
    for one in selected:
        kept = one | one["selection"]["replaced"]
        assert {name: kept[name] for name in record} == record
    # The next stage needs no flags.
    examples = Run("fc-generate --op ref", selected).ok.records
    assert [one["summary"] for one in examples] == HIGHLIGHTS.split("\n")


def test_a_document_with_no_reference_gives_sentences_and_pairs():
    single, pair = Run("fc-select --sentences 1", [{"source": STORY}]).ok.records
    assert single["inputs"] == [single["reference"]] == [SENTENCES[2]]
    assert pair["inputs"] == SENTENCES[1:3] and "reference" not in pair


def test_a_rerun_changes_nothing():
    once = Run("fc-select", [{"source": STORY, "reference": HIGHLIGHTS}, {"source": STORY}]).ok
    assert Run("fc-select", once.records).ok.records == once.records


@pytest.mark.parametrize(
    ("record", "message"),
    [
        ({"source": STORY, "inputs": ["mine"]}, '"inputs" field of its own'),
        ({"source": STORY, "selection": "mine"}, '"selection" field of its own'),
        ({"source": STORY, "reference": 7}, '"reference" is not text'),
        ({"source": STORY, "reference": "Zebras sleep."}, "nothing to select"),
        ({"source": "Hello."}, "nothing to select"),
        ({"reference": HIGHLIGHTS}, "no source"),
    ],
)
def test_a_record_that_gives_nothing_is_kept_and_reported(record, message):
    run = Run("fc-select | fc-generate", [record])
    (failed,) = run.records
    assert run.status == 2 and message in failed.pop("fc_error")["message"]
    assert failed == record


sentences = st.lists(
    st.sampled_from("ferry bridge engine captain storm island repair the of".split()), min_size=1
).map(lambda words: " ".join(words[:12]).capitalize() + ".")


@given(st.lists(sentences, min_size=1, max_size=8), st.data())
def test_selections_are_one_or_two_whole_sentences_in_order(texts, data):
    source, reference = " ".join(texts), data.draw(st.sampled_from(texts))
    (found,) = select_for(source, [reference])
    for pointers, _ in (found, *select_central(source, 3)):
        starts = [pointer["start"] for pointer in pointers]
        assert len(starts) in (1, 2) and starts == sorted(set(starts))
        assert all(source[at["start"] : at["end"]] in texts for at in pointers)
    (only,) = found.corresponding
    assert sorted(source[only["start"] : only["end"]].lower()) == sorted(reference.lower())
