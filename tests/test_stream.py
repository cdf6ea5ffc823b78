"""The contract that every command gets from the stage runner."""

import gzip
import json
import os
import select
import signal

import pytest
from helpers import BAKERY, ENV, Run, checked, converse_then_interrupt, jsonl, start
from hypothesis import given
from hypothesis import strategies as st

from factcheck import RecordError, __version__
from factcheck.stream.fields import Fields, read_texts
from factcheck.stream.jsonl import Line, decode, rewrite
from factcheck.stream.keys import ARCS, CHECK
from factcheck.stream.runner import Stage, run_batch
from recipes import manual

SUMMARY = "Tom opened the bakery."
JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False) | st.text(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(), inner, max_size=3),
    max_leaves=8,
)


@pytest.fixture(scope="module")
def parsed():
    return Run("fc-parse", [{"source": BAKERY, "summary": SUMMARY}]).ok.records[0]


@pytest.mark.parametrize("name", [command.name for command in manual.commands()])
def test_help_and_version_work_from_any_folder(name, tmp_path):
    assert "Example" in Run(f"{name} --help", cwd=tmp_path).ok.out
    assert __version__ in Run(f"{name} --version").ok.out
    assert Run(f"{name} --no-such-option").status == 2


@pytest.mark.parametrize("name", ["fc-arclabel", "fc-phrases", "fc-show", "fc-score"])
def test_torch_is_imported_only_to_run_a_model(name):
    run = Run(name, PYTHONPROFILEIMPORTTIME="1")
    assert run.status == 0 and "factcheck" in run.err and "torch" not in run.err


@pytest.mark.parametrize("name", ["fc-arclabel", "fc-phrases"])
def test_a_stage_that_checks_nothing_does_not_import_the_checker(name):
    imported = Run(name, PYTHONPROFILEIMPORTTIME="1").err
    assert "factcheck.stream" in imported and "factcheck.model" not in imported


@given(st.dictionaries(st.text(), JSON | st.floats() | st.text(st.characters())), st.booleans())
def test_a_line_is_read_as_python_reads_it(record, escape):
    data = json.dumps(record, ensure_ascii=escape).encode(errors="backslashreplace")
    assert repr(decode(data)) == repr(json.loads(data))


def test_a_hash_outlives_the_order_of_keys_and_the_versions_of_libraries():
    record = {"source": {"b": 1e30, "a": "é"}, "summary": "Al ran.", "parse": {"y": [1], "x": None}}
    for one in (record, json.loads(json.dumps(record, sort_keys=True))):
        assert (
            ARCS.stamped({}, one, Fields().completed(one))["made_from"]["hash"]
            == "1c2defd168266752"
        )


@given(JSON, JSON)
def test_any_change_of_the_source_makes_a_key_stale(before, after):
    fields = Fields("source", "summary")
    for old, new in ((before, after), ([before], json.dumps([before]))):
        record = {"source": old, "summary": SUMMARY}
        record["check"] = CHECK.stamped({}, record, fields)
        is_same = json.dumps(old, sort_keys=True) == json.dumps(new, sort_keys=True)
        assert CHECK.is_current({**record, "source": new}, fields) == is_same


def test_fields_pass_through_exactly(parsed):
    odd = rb'"id": 1234567890123456789012345, "x": NaN, "y": 1.10, "z": 1e999, "s": "\ud83d"'
    run = Run("fc-phrases", [b"{" + odd + b", " + json.dumps(parsed).encode()[1:]]).ok
    assert run.out.startswith("{" + odd.decode().replace(", ", ","))


@given(st.dictionaries(st.text(), JSON), st.booleans(), st.sampled_from([None, 0, 2]))
def test_rewriting_changes_one_key(record, escape, indent):
    data = json.dumps(record, ensure_ascii=escape, indent=indent).encode()
    assert json.loads(rewrite(data, {"": [1]})) == {**record, "": [1]}


@given(st.lists(st.binary(min_size=1) | JSON.map(lambda value: json.dumps(value).encode())))
def test_any_line_gives_one_json_object(lines):
    stage = Stage("fc-score", CHECK, read_texts)
    numbered = [Line("-", number, data) for number, data in enumerate(lines)]
    outputs = [json.loads(*one.output()) for one in run_batch(stage, numbered, Fields())]
    assert [output["fc_error"]["line"] for output in outputs] == list(range(len(lines)))


def test_one_bad_record_does_not_fail_its_batch():
    def invert(numbers):
        return [1 / number for number in numbers]

    stage = Stage("invert", None, lambda record, _: record["n"], invert)
    lines = [Line("-", n, json.dumps({"n": n}).encode()) for n in (1, 0, 2, 4)]
    batch = run_batch(stage, lines, Fields())
    assert [outcome.value for outcome in batch] == [1, None, 0.5, 0.25]


def test_failed_records_keep_their_place_and_the_stream_goes_on(parsed):
    run = Run("fc-phrases", [b"{oops", parsed, b"", {"id": 7}, b"\xff", parsed])
    broken, first, unparsed, binary, last = run.records
    assert run.status == 2
    assert [line.split(": ")[1] for line in run.err.splitlines()] == [
        f"<stdin>:{n}" for n in (1, 4, 5)
    ]
    assert (broken["raw"], binary["raw"], unparsed["id"]) == ("{oops", "\\xff", 7)
    assert "phrases" in first and first == last

    later = Run("fc-arclabel", [broken, unparsed])
    assert later.records == [broken, unparsed] and later.status == 2

    again = Run("fc-phrases", [broken, {**unparsed, **parsed}]).records
    assert again[0] == broken
    assert "phrases" in again[1] and "fc_error" not in again[1]


def test_a_rerun_replaces_only_its_own_key(parsed):
    once = Run("fc-phrases", [parsed]).ok
    assert Run("fc-phrases", once.records).ok.records == once.records


def test_a_users_own_field_is_never_overwritten(parsed):
    run = Run("fc-phrases", [{**parsed, "phrases": ["mine"]}])
    assert run.status == 2 and "of its own" in run.err
    assert run.records[0]["phrases"] == ["mine"]


def test_an_edited_text_is_noticed(parsed):
    grouped = Run("fc-phrases", [parsed]).ok.records[0]
    run = Run("fc-phrases", [{**grouped, "summary": "Mara opened the bakery."}])
    assert "stale" in run.err and "phrases" not in run.records[0]


def test_a_summary_field_added_later_wins_over_an_alias():
    (parsed,) = Run("fc-parse", [{"text": BAKERY, "claim": SUMMARY}]).ok.records
    assert "stale" in Run("fc-phrases", [{**parsed, "summary": "Al ran."}]).err


def test_a_failed_record_loses_its_check():
    check = {"verdict": "consistent", "made_from": {"hash": "0"}}
    (record,) = Run("fc-phrases", [{"summary": SUMMARY, "check": check}]).records
    assert list(record) == ["summary", "fc_error"]


def test_files_as_people_save_them(parsed, tmp_path):
    line = json.dumps(parsed).encode()
    (tmp_path / "windows.jsonl").write_bytes(b"\xef\xbb\xbf" + line + b"\r\n\r\n" + line)
    (tmp_path / "packed.jsonl.gz").write_bytes(gzip.compress(line))
    records = Run("fc-phrases windows.jsonl - packed.jsonl.gz", [parsed], cwd=tmp_path).ok.records
    assert records == [records[2]] * 4


def test_later_stages_need_no_field_flags():
    record = {"a": BAKERY, "b": SUMMARY, "summary": 5, "label": "consistent"}
    run = Run("fc-parse --source-field a --summary-field b | fc-arclabel | fc-phrases", [record]).ok
    assert run.records[0]["phrases"]["sentences"][0]["phrases"][0]["text"] == "Tom"


@pytest.mark.parametrize(
    "record",
    [
        {"text": "S", "claim": "C"},
        {"doc": "S", "claim": "C"},
        {"article": "S", "highlights": "C"},
        {"document": "S", "summary": "C"},
        {"retrieved_contexts": "S", "response": "C"},
        {"contexts": "S", "answer": "C"},
        {"retrieval_context": "S", "context": "ideal", "actual_output": "C"},
        {"retrieval_context": None, "context": "S", "answer": "C", "response": None},
        {"source": "S", "article": "other", "text": "other", "summary": "C", "claim": "other"},
    ],
)
def test_aliases(record):
    texts = read_texts(record, Fields().completed(record))
    assert (texts.source, texts.summary) == ("S", "C")


def test_a_game_is_its_own_source():
    game = {"home_line": {"PTS": "9"}, "box_score": {}, "day": "1"}
    record = {**game, "summary": ["Al", "won", "."], "label": "consistent", "notes": "x"}
    texts = read_texts(record, Fields().completed(record))
    assert (texts.source, texts.summary) == (game, "Al won .")


@pytest.mark.parametrize(
    ("record", "message"),
    [
        ({"text": "S", "doc": "S", "claim": "C"}, '"text" and "doc"'),
        ({"source": "S"}, "no summary"),
        ({"source": " ", "summary": "C"}, "empty"),
        ({"source": ["", " "], "summary": "C"}, "empty"),
        ({"source": {}, "summary": "C"}, "empty"),
        ({"source": "S", "summary": "..."}, "empty"),
        ({"source": 5, "summary": "C"}, "not text or data"),
        ({"source": "S", "summary": ["C"]}, "not a string"),
    ],
)
def test_bad_texts(record, message):
    with pytest.raises(RecordError, match=message):
        read_texts(record, Fields().completed(record))


def test_a_stage_is_a_co_process_and_ctrl_c_is_quiet(parsed):
    converse_then_interrupt(parsed, "fc-phrases")


def test_a_closed_pipe_is_quiet(parsed):
    run = Run('yes "$LINE" | fc-phrases | head -1; echo ${PIPESTATUS[1]}', LINE=json.dumps(parsed))
    assert run.ok.records[-1] == 141


@pytest.mark.parametrize("command", ["fc-phrases", "fc-show"])
def test_a_stage_that_is_stopped_in_a_write_loses_nothing(command, parsed, tmp_path, monkeypatch):
    monkeypatch.setitem(ENV, "PYTHONUNBUFFERED", "1")
    text = SUMMARY + " More than a pipe holds." * 5000
    record = checked(text, 0.1, "Tom") if command == "fc-show" else {**parsed, "notes": text}
    (file := tmp_path / "long.jsonl").write_bytes(jsonl([record]))
    with start(command, file) as process:
        select.select([process.stdout], [], [])
        os.kill(process.pid, signal.SIGSTOP)
        os.waitpid(process.pid, os.WUNTRACED)
        os.kill(process.pid, signal.SIGCONT)
        assert len(process.stdout.read().decode()) == len(Run(f"{command} {file}").ok.out)


def test_progress_is_drawn_on_a_terminal_and_cleared(parsed):
    screen, terminal = os.openpty()
    run = Run(f"fc-phrases 2> {os.ttyname(terminal)}", [parsed])
    drawn = os.read(screen, 65536).decode()
    os.close(screen)
    os.close(terminal)
    assert len(run.ok.records) == 1
    assert "fc-phrases" in drawn and "━" in drawn and drawn.endswith("\r\x1b[K")


def test_a_full_disk_is_an_error(parsed):
    run = Run("fc-phrases > /dev/full", [parsed])
    assert (run.status, run.err.count("\n")) == (2, 1)


def test_an_empty_array_is_an_empty_file_but_a_failed_record_among_others():
    assert Run("fc-select", [b"[]"]).ok.out == ""
    run = Run("fc-select", [{"source": "Mara Ellis opened the old bakery."}, b"[]"])
    assert run.status == 2 and run.records[-1]["raw"] == "[]"
