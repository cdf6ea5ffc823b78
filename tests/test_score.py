"""The shipped model, through fc-score and the Python API."""

import json

import pytest
from helpers import BAKERY, ROOT, Run, span

from factcheck import RecordError
from factcheck.model import reader
from factcheck.model.folder import SHIPPED_MODEL, read_manifest
from factcheck.records import overlap

FILLER = " ".join(
    f"Stall {number} at the market sold {goods} to visitors from the valley."
    for number in range(210)
    for goods in ("apples", "wool", "honey", "candles")
)
BOOK = f"The lighthouse was built in 1874. {FILLER} The last keeper retired in 1989."
PASSAGES = ["Otters live along the coast.", "The Skarn dam is 74 metres tall."]
DINER = {"name": "Elm Grill", "city": "Boise", "stars": 3.5}
BOARD = (
    "Ann Lee chairs the board. She joined in 2010. Beth Cole is the treasurer. She joined in 2018."
)
CHAT = (
    "Omar: Who has the gear? I have only a stove.\nLena: Don't worry. I will bring the tent.\n"
    "Omar: Good. See you at nine."
)
COPIED = "The gate was shut all winter. " * 30

# name: (source, summary, the words that must be flagged or None, other fields)
CASES = {
    "copy": (BAKERY, BAKERY, None),
    "wrong agent": (BAKERY, "Tom opened the bakery in 2014.", "Tom"),
    "wrong year": (BAKERY, "Mara Ellis opened the bakery in 2016.", "2016"),
    "invention": (BAKERY, "Mara Ellis opened the bakery with a lottery prize.", "lottery prize"),
    "lower-cased": (BAKERY, "mara ellis opened the bakery in 2014 .", None),
    "markdown": (BAKERY, "Here is a summary:\n\n1. **Mara Ellis** opened the bakery [1].", None),
    "refusal": (BAKERY, "I'm sorry, I cannot answer that.", None),
    "offsets": ("Zoë’s café 🙂 opened in 2019.", "Zoë’s café 🙂 opened\xa0in 2011.", "2011"),
    "special tokens": ("The tag [SEP] was typed by Ann.", "The tag [SEP] was typed by Bob.", "Bob"),
    "first sentence": (BOOK, "The lighthouse was built in 1874.", None),
    "last sentence": (BOOK, "The last keeper retired in 1989.", None),
    "first sentence, wrong": (BOOK, "The lighthouse was built in 1912.", "1912"),
    "last sentence, wrong": (BOOK, "The last keeper retired in 1953.", "1953"),
    "no full stop": ("and so on " * 900 + "the mill burned down", "The mill burned down.", None),
    "late mistake": ("The gate was shut all winter.", COPIED + "The gate was open.", "open"),
    "long sentence": (BAKERY, "Mara Ellis opened the bakery, " * 140 + "in 1902.", "1902"),
    "passages": (PASSAGES, "The Skarn dam is 47 metres tall.", "47"),
    "pronoun": (BAKERY, "Mara Ellis has a brother. She opened the bakery in 2014.", None),
    "source's pronoun": (BOARD, "Beth Cole is the treasurer. She joined in 2018.", None),
    "source's pronoun, named": (BOARD, "Beth Cole joined in 2010.", "Beth Cole joined in 2010"),
    "source's pronoun, wrong": (
        BOARD,
        "Beth Cole is the treasurer. She joined in 2010.",
        "She joined in 2010",
    ),
    "speaker": (CHAT, "Lena will bring the tent.", None),
    "speaker, wrong": (CHAT, "Omar will bring the tent.", "Omar"),
    "numbers alone": (BAKERY, "381 77 9042 5 618 23 7710 46 802 19 355 64", "381 77 9042 5 618"),
    "no word": (BAKERY, "b" * 300, "b"),
    "nothing shared": ("a a a a", "Tom ran.", "Tom ran"),
    "data": (DINER, "Elm Grill is in Boise.", None),
    "data, wrong": (DINER, "Elm Grill is in Denver.", "Denver"),
}
RECORDS = [
    {"id": name, "source": source, "summary": summary}
    for name, (source, summary, _) in CASES.items()
]


@pytest.fixture(scope="module")
def checks():
    return {record["id"]: record["check"] for record in Run("fc-score", RECORDS).ok.records}


@pytest.mark.parametrize("name", CASES)
def test_the_wrong_words_are_flagged(checks, name):
    _, summary, wrong = CASES[name]
    flags = checks[name]["flags"]
    assert any(overlap(flag, span(summary, wrong)) for flag in flags) if wrong else not flags


@pytest.mark.parametrize("name", CASES)
def test_the_result_keeps_the_contract(checks, name):
    check, summary = checks[name], CASES[name][1]
    assert (check["verdict"] == "inconsistent") == bool(check["flags"])
    assert (check["score"] < check["threshold"]) == bool(check["flags"])
    assert all(0 <= unit["score"] <= 1 for unit in check["units"])
    for flag in check["flags"]:
        assert flag["text"] == summary[flag["start"] : flag["end"]] == flag["text"].strip()
        assert flag["evidence"]


def test_every_word_of_a_claim_is_in_a_unit(checks):
    for name in ("long sentence", "late mistake", "offsets"):
        judged = {at for unit in checks[name]["units"] for at in range(unit["start"], unit["end"])}
        assert all(at in judged for at, letter in enumerate(CASES[name][1]) if letter.isalnum())


def test_evidence_points_into_the_source(checks):
    def evidence(name):
        return checks[name]["flags"][0]["evidence"][0]

    assert len(BOOK.split()) > 10_000
    assert evidence("first sentence, wrong") == span(BOOK, "The lighthouse was built in 1874.")
    assert evidence("last sentence, wrong") == span(BOOK, "The last keeper retired in 1989.")
    assert evidence("passages") == {"passage": 1, "start": 0, "end": len(PASSAGES[1])}
    city = {"entity": "Elm Grill", "type": "city", "value": "Boise", "side": None, "path": ["city"]}
    assert city in checks["data, wrong"]["flags"][0]["evidence"]


def test_a_wrong_value_in_text_gets_its_correction(checks):
    (flag,) = checks["passages"]["flags"]
    assert (flag["text"], flag["correction"]) == ("47", "74")


def test_the_probes(checker):
    """Short cases, model-labelled, each of a kind of input that checkers get wrong."""
    for line in (ROOT / "tests" / "probes.jsonl").read_text().splitlines():
        probe = json.loads(line)
        flags = checker.check(probe["source"], probe["summary"])["flags"]
        assert bool(flags) == bool(probe["spans"]), probe["id"]
        assert all(any(overlap(flag, at) for at in probe["spans"]) for flag in flags), probe["id"]


@pytest.mark.parametrize(
    ("source", "summary", "is_quoted"),
    [
        (BAKERY, "Mara Ellis opened the bakery in 2014.", True),
        (BAKERY, "- **Mara Ellis** opened the bakery in 2014 [1]", True),
        (BAKERY, "mara ellis opened the bakery in 2014 .", True),
        (PASSAGES, PASSAGES[1], True),
        (BAKERY, "Mara Ellis opened the bakery.", False),
        ("The mill will reopen if the river falls.", "The mill will reopen.", False),
        ("Nobody says that Tom owns the mill.", "Tom owns the mill.", False),
        ("Tom owns the mill?", "Tom owns the mill.", False),
        ("The laser draws 5 mW at rest.", "The laser draws 5 MW at rest.", False),
        ("The pond was at -4 degrees.", "The pond was at 4 degrees.", False),
        ("The fee is $3.50 a day.", "The fee is £3.50 a day.", False),
        ("The man is now here.", "The man is nowhere.", False),
        (BOARD, "Beth Cole is the treasurer. She joined in 2018.", False),
        (CHAT, "I will bring the tent.", False),
    ],
)
def test_only_a_whole_sentence_of_the_source_is_certain(checker, source, summary, is_quoted):
    last = checker.check(source, summary)["sentences"][-1]
    assert (last["score"] > 0.999) == is_quoted


def test_a_quotation_has_units_and_evidence(checker):
    check = checker.check(PASSAGES, PASSAGES[1])
    assert len(check["units"]) > 2 and check["verdict"] == "consistent"
    assert check["sentences"][0]["evidence"] == [
        {"passage": 1, "start": 0, "end": len(PASSAGES[1]), "score": 1.0}
    ]


def test_nothing_is_flagged_without_a_second_look():
    calibration = read_manifest(SHIPPED_MODEL).calibration
    assert calibration.probability(reader._COPY_DOUBT, copying=1) >= calibration.threshold
    assert calibration.probability(reader._DOUBT, copying=0) >= calibration.threshold


def test_kinds(checks):
    assert checks["wrong year"]["flags"][0]["kind"] == "contradicted"
    assert checks["invention"]["flags"][0]["kind"] == "unsupported"


def test_gold_fields_change_nothing_and_a_warm_cache_needs_no_network(checks, failing_server):
    misled = [{**record, "label": "consistent", "spans": []} for record in RECORDS]
    run = Run("fc-score", misled, HF_ENDPOINT=failing_server.url).ok
    assert {record["id"]: record["check"] for record in run.records} == checks
    assert not failing_server.requests


def test_a_cold_cache_with_no_hub_says_what_to_fetch(failing_server, tmp_path):
    run = Run("fc-score", RECORDS[:1], HF_ENDPOINT=failing_server.url, HF_HUB_CACHE=str(tmp_path))
    assert (run.status, run.out, run.err.count("\n")) == (2, "", 1)
    assert "hf download" in run.err


def test_options_and_failures():
    records = [RECORDS[0], {**RECORDS[0], "summary": " "}]
    run = Run("fc-score --brief --threshold 1 --gate", records)
    scored, failed = run.records
    assert scored["check"]["threshold"] == 1 and scored["check"]["flags"]
    assert "units" not in scored["check"] and "check" not in failed
    assert run.status == 2 and run.err.startswith("fc-score: <stdin>:2: the summary")


def test_the_gate_closes_on_a_flag():
    assert Run("fc-score --gate", RECORDS[:2]).status == 1


def test_the_api_gives_what_the_command_gives(checker, checks):
    check = checker.check(*CASES["wrong agent"][:2])
    assert [flag["text"] for flag in check["flags"]] == ["Tom"]
    assert check["score"] == pytest.approx(checks["wrong agent"]["score"], abs=0.02)


@pytest.mark.parametrize(
    ("question", "answer", "verdict"),
    [
        ("Did Mara Ellis open the bakery?", "Yes.", "consistent"),
        ("Did Mara Ellis open the bakery?", "No.", "inconsistent"),
        ("Did Tom open the bakery?", "Yes.", "inconsistent"),
        ("When did the bakery open?", "In 2014.", "consistent"),
        ("Did the bakery open in 1999?", "The bakery opened in 1999.", "inconsistent"),
    ],
)
def test_a_question_explains_the_answer_but_is_no_evidence(checker, question, answer, verdict):
    assert checker.check(BAKERY, answer, question)["verdict"] == verdict


@pytest.mark.parametrize(
    "summary",
    ["Yes.", "Yes, it is. Hope this helps!", "Мара открыла пекарню.", "面包店于2014年开业。", "?!"],
)
def test_what_cannot_be_checked_is_refused(checker, summary):
    with pytest.raises(RecordError):
        checker.check(BAKERY, summary)


def test_the_demo_draws_both_verdicts():
    out = Run("fc-score --format text examples/summaries.jsonl", cwd=ROOT).ok.out
    assert "⟦Luis Prado⟧" in out and "✓ consistent  library" in out


def test_the_shipped_model_is_small_and_names_no_local_path():
    assert sum(file.stat().st_size for file in SHIPPED_MODEL.iterdir()) <= 10_000_000
    manifest = json.loads((SHIPPED_MODEL / "model.json").read_text())
    assert not any(name.startswith("/") for name in manifest["training"]["dev_auc"])
