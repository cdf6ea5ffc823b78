import pytest
from helpers import BAKERY, LABELS, Run, labelled_trees, sentence_of, span
from hypothesis import given

from factcheck.syntax.arcs import is_ignored
from factcheck.syntax.phrases import group, phrase_spans

LEG = "The runner received a new prosthetic leg."
RECORDS = {
    "spans": {"summary": LEG, "spans": [span(LEG, "new")]},
    "corrected": {"summary": LEG, "corrected": LEG.replace("new", "used")},
    "consistent": {
        "summary": "Mara Ellis opened the bakery and Tom runs the cafe.",
        "label": "consistent",
    },
    "label only": {"summary": "Tom opened the bakery.", "label": "inconsistent"},
    "two sentences": {"summary": "Tom opened it. Mara runs the cafe.", "label": "inconsistent"},
    "no gold": {"summary": LEG},
    "bad span": {"summary": LEG, "spans": [{"start": 3, "end": 99}]},
    "at odds": {"summary": LEG, "label": "consistent", "spans": [span(LEG, "new")]},
}


@pytest.fixture(scope="module")
def parsed():
    return Run("fc-parse", [{"source": BAKERY, **record} for record in RECORDS.values()]).ok.records


@pytest.fixture(scope="module")
def labelled(parsed):
    return dict(zip(RECORDS, Run("fc-arclabel | fc-phrases", parsed).records, strict=True))


@pytest.mark.parametrize("name", ["spans", "corrected"])
def test_a_wrong_word_makes_its_phrase_and_links_wrong(labelled, name):
    (sentence,) = labelled[name]["phrases"]["sentences"]
    phrases = sentence["phrases"]
    assert [(phrase["text"], phrase["label"]) for phrase in phrases[:3]] == [
        ("The runner", "consistent"),
        ("received", "consistent"),
        ("a new prosthetic leg", "inconsistent"),
    ]
    links = {phrases[link["dependent"]]["text"]: link["label"] for link in sentence["links"]}
    assert links == {"The runner": "consistent", "a new prosthetic leg": "inconsistent"}


def test_corresponding_sentences_come_from_rouge(labelled):
    def corresponding(name):
        pointers = labelled[name]["phrases"]["sentences"][0]["corresponding"]
        return [BAKERY[pointer["start"] : pointer["end"]] for pointer in pointers]

    assert " ".join(corresponding("consistent")) == BAKERY
    assert corresponding("label only") == ["Mara Ellis opened the bakery in 2014."]


def test_a_bare_label_marks_no_words(labelled):
    (one,) = labelled["label only"]["phrases"]["sentences"]
    assert one["label"] == "inconsistent"
    assert {phrase["label"] for phrase in one["phrases"]} == {"unlabeled"}
    two = labelled["two sentences"]["phrases"]["sentences"]
    assert [sentence["label"] for sentence in two] == ["unlabeled", "unlabeled"]


@pytest.mark.parametrize("name", ["no gold", "bad span", "at odds"])
def test_unusable_gold_fails_the_record(labelled, name):
    assert labelled[name]["fc_error"]["stage"] == "fc-arclabel"
    assert "phrases" not in labelled[name]


def test_with_no_labels_it_only_groups(parsed):
    (sentence,) = Run("fc-phrases", parsed[:1]).ok.records[0]["phrases"]["sentences"]
    assert sentence["phrases"][0] == {"words": [0, 1], "text": "The runner"}


def test_edited_gold_makes_labels_stale(labelled):
    run = Run("fc-phrases", [{**labelled["spans"], "spans": []}])
    assert run.status == 2 and "run fc-arclabel again" in run.err


def test_no_is_not_ignored_as_other_determiners_are():
    for determiner, ignored in (("the", True), ("No", False)):
        sentence = sentence_of([determiner, "cracks"], [(1, 0, "det")])
        assert is_ignored(sentence["arcs"][0], sentence["words"]) is ignored


def test_a_phrase_with_a_gap_has_two_spans():
    sentence = sentence_of(["Did", "Al", "go"], [(2, 0, "aux"), (2, 1, "nsubj")])
    spans = phrase_spans(sentence, group(sentence)["phrases"][0])
    assert spans == [{"start": 0, "end": 3}, {"start": 7, "end": 9}]


@given(labelled_trees())
def test_algorithm_1(tree):
    sentence, labels = tree
    grouping = group(sentence, labels)
    phrases = grouping["phrases"]
    assert sorted(word for phrase in phrases for word in phrase["words"]) == list(
        range(len(labels["words"]))
    )

    def between(head, dependent):
        return {
            label
            for arc, label in zip(sentence["arcs"], labels["arcs"], strict=True)
            if label and arc["head"] in head["words"] and arc["dependent"] in dependent["words"]
        }

    for phrase in phrases:
        assert phrase["label"] == min(between(phrase, phrase) | {"consistent"}, key=LABELS.index)
    for link in grouping["links"]:
        ends = phrases[link["head"]], phrases[link["dependent"]]
        inherited = {end["label"] for end in ends} & {"inconsistent"}
        assert link["label"] == min(between(*ends) | inherited, key=LABELS.index)
