import json

import pytest
from helpers import GAMES, Run, checked, span

WRONG = checked("Tom opened the bakery.", 0.1, "Tom", id="a1")
RIGHT = checked("Mara opened the bakery.", 0.8)


def test_it_reads_without_colour():
    lines = [line.strip() for line in Run("fc-show", [WRONG, RIGHT]).ok.out.splitlines()]
    assert lines[:7] == [
        "✗ inconsistent  a1  score 0.10, threshold 0.50",
        "⟦Tom⟧¹ opened the bakery.",
        "¹ “Tom”: contradicted (90%)",
        "source: Mara Ellis opened the bakery in 2014.",
        "",
        "✓ consistent  <stdin>:2  score 0.80, threshold 0.50",
        "Mara opened the bakery.",
    ]


def test_likelier_errors_are_shaded_more():
    records = [checked("Tom ran.", score, "Tom") for score in (0.1, 0.45)]
    out = Run("fc-show", records, FORCE_COLOR="1", TERM="xterm-256color", NO_COLOR="").ok.out
    assert "48;5;124mTom" in out and "48;5;222mTom" in out


def test_another_threshold_needs_no_model():
    assert "⟦" not in Run("fc-show --threshold 0.05", [WRONG]).ok.out
    assert "⟦Mara opened the bakery.⟧" in Run("fc-show --threshold 0.9", [RIGHT]).ok.out
    assert Run("fc-show --threshold nan", [RIGHT]).status == 2


def test_users_text_stays_text():
    text = "[red]Tom[/] \x1b[2J :smile: \u202e \ud800"
    out = Run("fc-show", [checked(text, 0.1, text, source=text, id=text)]).ok.out
    assert out.count(r"[red]Tom[/] \x1b[2J :smile: \u202e \ud800") == 4


def test_failed_and_unchecked_records_are_never_drawn_as_consistent():
    failed = {"id": "b", "fc_error": {"stage": "fc-score", "message": "no summary"}}
    run = Run("fc-show", [failed, {"source": "S", "summary": "C"}])
    assert run.status == 2 and run.out.count("not checked") == 2 and "consistent" not in run.out


def test_related_words_and_corrections_are_shown():
    record = json.loads(json.dumps(WRONG))
    record["check"]["flags"][0] |= {
        "related": span(WRONG["summary"], "opened"),
        "correction": "Mara",
    }
    assert "“Tom”: contradicted (90%), linked to “opened” → Mara" in Run("fc-show", [record]).ok.out


def test_a_closed_pipe_is_quiet():
    run = Run('yes "$LINE" | fc-show | head -1; echo ${PIPESTATUS[1]}', LINE=json.dumps(WRONG))
    assert run.ok.out.endswith("\n141\n")


@pytest.mark.parametrize(
    ("flags", "records", "status"),
    [
        ("--gate", [RIGHT], 0),
        ("--gate", [RIGHT, WRONG], 1),
        ("--gate --max-rate 0.5", [RIGHT, WRONG], 0),
        ("--gate --gate-on unsupported", [WRONG], 0),
        ("--gate --gate-on contradicted", [WRONG], 1),
        ("--gate", [], 2),
        ("--gate", [WRONG, b"oops"], 2),
        ("--max-rate 0.5", [WRONG], 2),
    ],
)
def test_gate(flags, records, status):
    assert Run(f"fc-show {flags}", records).status == status


@pytest.fixture(scope="module")
def games():
    return Run("fc-score", GAMES).ok.records


def test_lines_for_editors_and_only_flagged_records(games):
    lines = Run("fc-show --format lines", games[::-1]).ok.out.splitlines()
    assert (
        lines[0] == '<stdin>:2: contradicted: "Tuesday" should be "Friday"; source: day: 03_14_25.'
    )
    assert len(lines) == len(games[0]["check"]["flags"])
    run = Run("fc-show --flagged", [*games, b"broken"])
    assert "recap-1" in run.out and "recap-2" not in run.out and "not checked" in run.out


def test_an_html_report_has_totals_and_keeps_text_as_text(games):
    hostile = checked("<img src=x> Tom \x1b[31m\ud800", 0.1, "Tom", id="</pre><script>")
    page = Run("fc-show --html --flagged", [*games, hostile]).ok.out
    assert "1 consistent, 2 inconsistent, 0 not checked" in page and "6 contradicted" in page
    assert "&lt;script&gt;" in page
    assert not any(part in page for part in ("<script", "<img", "\x1b", "http:", "https:"))


def test_fix_applies_corrections_and_keeps_the_original(games):
    fixed, clean = Run("fc-show --fix", games).ok.records
    assert clean == games[1] and "check" not in fixed
    assert fixed["review"]["original"] == games[0]["summary"]
    assert all(
        part in fixed["summary"] for part in ("on Friday.", "and 2 steals.", "and 6 rebounds")
    )
    assert not any(
        "correction" in flag for flag in Run("fc-score", [fixed]).ok.records[0]["check"]["flags"]
    )


@pytest.mark.parametrize(
    ("summary", "fixed"),
    [
        ("Pike went 1 for 8 from the field.", "Pike went 4 for 8 from the field."),
        ("Serra made a three-pointer.", "Serra made 4 three-pointers."),
        ("Serra had 3 steals.", "Serra had 1 steal."),
    ],
)
def test_only_a_counted_noun_follows_its_number(summary, fixed):
    run = Run("fc-score | fc-show --fix", [{**GAMES[0], "summary": summary}])
    assert run.ok.records[0]["summary"] == fixed


def test_jsonl_has_the_new_threshold_and_leaves_unchecked_records_alone(games):
    run = Run("fc-show --format jsonl --threshold 0.01", [games[0], GAMES[0]])
    assert run.records[0]["check"]["verdict"] == "consistent" and run.records[1] == GAMES[0]
