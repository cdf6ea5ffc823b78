"""A stage that works on several cores behaves as one process does."""

import gzip
import json
import os
import signal
import sys
from pathlib import Path

import pytest
from helpers import BAKERY, Run, jsonl, start

from factcheck.stream.processes import SHARE_LINES

pytestmark = pytest.mark.skipif(
    sys.platform != "linux" or len(os.sched_getaffinity(0)) < 2, reason="one process does all"
)


@pytest.fixture(scope="module")
def parsed():
    record = {"source": BAKERY, "summary": "Tom opened the bakery.", "label": "inconsistent"}
    return Run("fc-parse", [record]).ok.records[0]


@pytest.fixture
def working(parsed, tmp_path):
    """A stage that has answered a file on two workers, and waits on its standard input."""
    (file := tmp_path / "in").write_bytes(jsonl([parsed] * 2 * SHARE_LINES))
    with start("fc-phrases", "--threads", "2", file, "-") as process:
        for _ in range(2 * SHARE_LINES):
            assert "phrases" in json.loads(process.stdout.readline())
        children = Path(f"/proc/{process.pid}/task/{process.pid}/children").read_text().split()
        assert len(children) == 2
        yield process, [int(child) for child in children]


@pytest.mark.parametrize("command", ["fc-arclabel", "fc-phrases"])
def test_records_messages_and_status_are_the_same(command, parsed, tmp_path):
    odd = [b"{oops", {"summary": "Al ran."}, {**parsed, "fc_error": "earlier"}]
    records = [{**parsed, "id": n} if n % 50 else odd[n % 3] for n in range(9 * SHARE_LINES + 5)]
    (tmp_path / "in").write_bytes(jsonl(records))
    (tmp_path / "cut.gz").write_bytes(gzip.compress(jsonl([parsed]))[:40])
    for files in ("in", "in cut.gz"):
        one, two = (Run(f"{command} --threads {n} {files}", cwd=tmp_path) for n in (1, 2))
        assert (one.status, one.err, one.out) == (two.status, two.err, two.out)
        assert (two.status, len(two.records)) == (2, len(records))


def test_a_later_line_is_answered_and_ctrl_c_is_quiet(working, parsed):
    process, workers = working
    for worker in workers:
        os.kill(worker, signal.SIGINT)
    process.stdin.write(jsonl([{**parsed, "id": "late"}]))
    process.stdin.flush()
    assert json.loads(process.stdout.readline())["id"] == "late"
    process.send_signal(signal.SIGINT)
    assert (process.wait(), process.stderr.read()) == (130, b"")


def test_workers_do_not_hold_the_pipe_of_a_killed_command(working):
    process, _ = working
    process.kill()
    assert process.communicate(timeout=60) == (b"", b"")


def test_a_killed_worker_loses_nothing(working, parsed):
    process, workers = working
    os.kill(workers[0], signal.SIGKILL)
    numbers = list(range(5 * SHARE_LINES))
    out, err = process.communicate(jsonl({**parsed, "id": n} for n in numbers), timeout=60)
    assert (process.returncode, err) == (0, b"")
    assert [json.loads(line)["id"] for line in out.splitlines()] == numbers
