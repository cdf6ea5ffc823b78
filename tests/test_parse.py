import shlex
import shutil
import sys

import pytest
from helpers import Run
from hypothesis import given
from hypothesis import strategies as st

from factcheck.syntax.claims import makes_claim
from factcheck.syntax.markup import without_markup
from factcheck.syntax.parser import SHIPPED_PARSER

PIECES = st.sampled_from(
    [*"aZ7 .,\n\t’é🙂\xa0\u0301\u200b\x00\ud800中", "wasn't ", "Tom ", "-lrb- ", "**", "x" * 250]
)


def triples(sentence):
    words = [word["text"].lower() for word in sentence["words"]]
    return {
        (words[arc["head"]], arc["relation"], words[arc["dependent"]]) for arc in sentence["arcs"]
    }


@given(st.lists(PIECES, max_size=25).map("".join))
def test_words_have_exact_offsets_and_hold_all_the_text(parser, text):
    (sentences,) = parser.parse([text])
    words = [word for sentence in sentences for word in sentence["words"]]
    assert all(word["text"] == text[word["start"] : word["end"]] for word in words)
    plain = without_markup(text)
    found = "".join(plain[word["start"] : word["end"]] for word in words)
    assert "".join(found.split()) == "".join(plain.split())


@pytest.mark.parametrize("casing", [str, str.lower])
@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The team flew to Rome.", {("flew", "obl:to", "rome"), ("flew", "nsubj", "team")}),
        ("The team flew from Rome.", {("flew", "obl:from", "rome")}),
        (
            "She opened a shop and sold bread.",
            {("sold", "nsubj", "she"), ("opened", "conj:and", "sold")},
        ),
        (
            "The king and the queen arrived.",
            {("arrived", "nsubj", "king"), ("arrived", "nsubj", "queen")},
        ),
        ("The door wasn’t locked.", {("locked", "advmod", "n’t")}),
    ],
)
def test_enhanced_arcs(parser, casing, text, expected):
    ((sentence,),) = parser.parse([casing(text)])
    assert expected <= triples(sentence)


@pytest.mark.parametrize(
    ("summary", "claims"),
    [
        ("Sure! Here's the summary within 40 words:\nTom left.", ["Tom left."]),
        ("Summary: Tom left.", ["Tom left."]),
        ("## Main events\nTom left.\n\nLet me know if you need more details.", ["Tom left."]),
        ("I'm sorry, I cannot answer that from the given context.", []),
        ("As an AI, I cannot answer that.", []),
        ("The context does not provide information about the price, so I cannot answer.", []),
        ("Tom left. Would you like me to expand on any of these points?", ["Tom left."]),
        ("Based on the passages, here is the answer to your question about Tom:", []),
        ("Absolutely! Let me know if you need anything else.", ["Absolutely!"]),
        ("The passage does not mention who owns the cafe.", []),
    ],
)
def test_text_that_makes_no_claim(parser, summary, claims):
    (sentences,) = parser.parse([summary])
    found = [summary[s["start"] : s["end"]] for s in sentences if makes_claim(summary, s)]
    assert found == claims


@pytest.mark.parametrize(
    "summary",
    [
        "I cannot say when, but Tom opened the bakery.",
        "The answer is 41.",
        "The answer is no.",
        "The answer is A.",
        "## Tom opened the bakery\nIt sells bread.",
        "Here is the bakery that Tom opened.",
        "Tom cannot answer the phone.",
        "Paris",
        "It is ok.",
        "It is here.",
        "It is a short course.",
        "Unable to find work he moved to Paris.",
        "The document does not contain a termination clause.",
        "There is no information leak at the bank.",
        "I cannot find the date and Tom opened the bakery.",
        "Here is a summary of how Tom sank the boat:",
        "**Bakery bankrupt, owner dead**\nIt sells bread.",
        "**Winner: Tom**\nIt sells bread.",
        "# Tom Plans Bakery In Paris\nIt sells bread.",
        "Of course!",
    ],
)
def test_claims_that_must_not_be_passed_over(parser, summary):
    (sentences,) = parser.parse([summary])
    assert all(makes_claim(summary, sentence) for sentence in sentences)


def test_many_texts_are_parsed_as_each_is_alone(parser):
    texts = [f"Ann {'never ' * (n % 3)}sold {n} boats to the club in Rome." for n in range(2, 80)]
    assert parser.parse(texts) == [parser.parse([text])[0] for text in texts]


def test_what_stanza_imports_and_parsing_does_not_need_waits_until_it_is_used():
    program = """
import sys
from factcheck.syntax.parser import Parser

Parser().parse(["Al ran."])
print(sorted({"transformers", "networkx"} & sys.modules.keys()))
graph = sys.modules["stanza.models.common.doc"].nx.MultiDiGraph
import networkx
print(graph is networkx.MultiDiGraph)
"""
    assert Run(shlex.join([sys.executable, "-c", program])).ok.out == "[]\nTrue\n"


def test_a_folder_is_loaded_and_all_four_texts_are_parsed(tmp_path):
    shutil.copytree(SHIPPED_PARSER, tmp_path / "copy")
    record = {
        "summary": "Al ran.",
        "inputs": ["Bo sat.", "Cy ate."],
        "reference": "Di won.",
        "best": "Ed hid.",
    }
    parse = Run("fc-parse --parser copy", [record], cwd=tmp_path).ok.records[0]["parse"]
    parses = [parse["summary"], *parse["inputs"], parse["reference"], parse["best"]]
    assert [found[0]["words"][0]["text"] for found in parses] == ["Al", "Bo", "Cy", "Di", "Ed"]


def test_a_failed_download_gets_one_line(tmp_path, failing_server):
    run = Run(
        "fc-parse --parser default",
        [{"summary": "Al ran."}],
        STANZA_RESOURCES_DIR=str(tmp_path),
        STANZA_RESOURCES_URL=failing_server.url,
    )
    assert failing_server.requests
    assert (run.status, run.out, run.err.count("\n")) == (2, "", 1)
    assert "leave out --parser" in run.err


def test_the_shipped_parser_is_small():
    assert sum(file.stat().st_size for file in SHIPPED_PARSER.rglob("*.*")) <= 12_000_000
