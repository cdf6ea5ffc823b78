"""Equations 1 and 2, on the paper's cases in our own words, and on random trees."""

import pytest
from helpers import Run, labelled_trees, sentence_of
from hypothesis import given
from hypothesis import strategies as st

from factcheck.syntax.arcs import is_ignored
from factcheck.syntax.phrases import group
from factcheck.synth.weak_labels import label_by_comparison

INPUTS = ["The runner received a prosthetic leg.", "Susan Marsh thanked the doctors in Rome."]
SHARED = {"source": " ".join(INPUTS), "inputs": INPUTS, "op": "fusion", "best": INPUTS[0]}
NEW_LEG = "The runner received a new prosthetic leg."
RECORDS = {
    "figure 4": {"summary": NEW_LEG},
    "figure 3": {"summary": "Anna Marsh thanked the doctors."},
    "wrong link": {"summary": "The runner thanked the doctors."},
    "in best": {"summary": NEW_LEG, "best": "She got a new prosthetic leg."},
    "in reference": {
        "summary": NEW_LEG,
        "best": NEW_LEG,
        "reference": NEW_LEG.upper().capitalize(),
    },
    "preposition": {"summary": "Susan Marsh thanked the doctors from Rome."},
    "determiner": {"summary": "A runner has received the prosthetic leg."},
    "no": {"summary": "The runner received no prosthetic leg."},
    "comp": {"summary": NEW_LEG, "op": "comp", "reference": NEW_LEG, "best": None},
    "gold wins": {"summary": NEW_LEG, "label": "consistent"},
}


@pytest.fixture(scope="module")
def labelled():
    records = [SHARED | record for record in RECORDS.values()]
    run = Run("fc-parse | fc-arclabel | fc-phrases", records).ok
    return dict(zip(RECORDS, run.records, strict=True))


@pytest.mark.parametrize(
    ("name", "phrases", "links"),
    [
        (
            "figure 4",
            {"a new prosthetic leg": "inconsistent"},
            {"a new prosthetic leg": "inconsistent"},
        ),
        ("figure 3", {"Anna Marsh": "inconsistent"}, {"Anna Marsh": "inconsistent"}),
        ("wrong link", {}, {"The runner": "inconsistent"}),
        ("in best", {"a new prosthetic leg": "unlabeled"}, {}),
        ("in reference", {}, {}),
        ("preposition", {"from": "unlabeled"}, {"Rome": "inconsistent"}),
        ("determiner", {}, {}),
        ("no", {"no prosthetic leg": "inconsistent"}, {"no prosthetic leg": "inconsistent"}),
        ("comp", {"a new prosthetic leg": "unlabeled"}, {}),
        ("gold wins", {}, {}),
    ],
)
def test_what_is_not_consistent(labelled, name, phrases, links):
    (sentence,) = labelled[name]["phrases"]["sentences"]
    texts = [phrase["text"] for phrase in sentence["phrases"]]
    found = (
        {phrase["text"]: phrase["label"] for phrase in sentence["phrases"]},
        {texts[link["dependent"]]: link["label"] for link in sentence["links"]},
    )
    assert [
        {text: label for text, label in units.items() if label != "consistent"} for units in found
    ] == [phrases, links]


@st.composite
def trees(draw):
    sentence, _ = draw(labelled_trees())
    texts = [draw(st.sampled_from(["a", "A", "b"])) for _ in sentence["words"]]
    return sentence_of(texts, [tuple(arc.values()) for arc in sentence["arcs"]])


def triples(sentence):
    forms = [word["text"].lower() for word in sentence["words"]]
    return [
        (arc["relation"], forms[arc["head"]], forms[arc["dependent"]]) for arc in sentence["arcs"]
    ]


@given(trees(), trees(), trees())
def test_equation_1(summary, trusted, best):
    labels = label_by_comparison(summary, [trusted], [best], "inconsistent")
    for arc, triple, label in zip(summary["arcs"], triples(summary), labels["arcs"], strict=True):
        if is_ignored(arc, summary["words"]):
            assert label is None
        elif triple in triples(trusted):
            assert label == "consistent"
        else:
            assert label == ("unlabeled" if triple in triples(best) else "inconsistent")


@given(trees(), trees())
def test_equation_2_never_says_inconsistent(summary, trusted):
    labels = label_by_comparison(summary, [trusted], [], "unlabeled")
    grouping = group(summary, labels | {"corresponding": []})
    units = [grouping, *grouping["phrases"], *grouping["links"]]
    assert all(unit["label"] != "inconsistent" for unit in units)


@given(labelled_trees())
def test_other_units_are_the_arcs_themselves_and_the_sentence(tree):
    sentence, labels = tree
    arcs = group(sentence, labels, "arc")
    assert [(link["head"], link["dependent"], link["label"]) for link in arcs["links"]] == [
        (arc["head"], arc["dependent"], label)
        for arc, label in zip(sentence["arcs"], labels["arcs"], strict=True)
        if label
    ]
    whole = group(sentence, labels, "sentence")
    assert [phrase["label"] for phrase in whole["phrases"]] == [labels["label"]]
    assert len(whole["phrases"][0]["words"]) == len(sentence["words"]) and not whole["links"]
