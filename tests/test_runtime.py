"""The device options, and batches that fit."""

import pytest
import torch
from helpers import BAKERY, Run
from hypothesis import given
from hypothesis import strategies as st

from factcheck import FactcheckError
from factcheck.model.hardware import Hardware

RECORDS = [
    {"source": f"{BAKERY} " + "It rained. " * size, "summary": summary}
    for size, summary in enumerate(["Tom opened the bakery.", "Tom runs a cafe.", BAKERY] * 3)
]


@given(st.lists(st.integers(1, 300)), st.integers(1, 600), st.integers(1, 2))
def test_batches_keep_to_their_size_and_results_to_their_order(lengths, most, lanes):
    def work(batch):
        assert len(batch) == 1 or len(batch) * max(batch) <= most
        return [-length for length in batch]

    runtime = Hardware("cpu", batch_tokens=most).runtime
    assert runtime.map(work, lengths, int, lanes) == [-length for length in lengths]


def test_batches_are_halved_until_they_fit_the_memory():
    def work(batch):
        if sum(batch) > 250:
            raise torch.OutOfMemoryError
        return batch

    runtime = Hardware("cpu", batch_tokens=1600).runtime
    assert runtime.map(work, [100] * 20, int) == [100] * 20
    assert runtime.batch_tokens == 200
    with pytest.raises(FactcheckError, match="too little memory"):
        runtime.map(work, [300], int)


def test_scores_agree_across_batch_sizes_orders_and_threads():
    usual = Run("fc-score", RECORDS).ok.records
    other = Run("fc-score --device cpu --threads 1 --batch-tokens 1", RECORDS[::-1]).ok.records
    scores = [[record["check"]["score"] for record in run] for run in (usual, other[::-1])]
    assert scores[0] == pytest.approx(scores[1], abs=0.02)


@pytest.mark.parametrize("instructions", ["AVX2", "AVX2_VNNI"])
def test_scores_agree_on_a_lesser_cpu(checker, instructions):
    records = Run("fc-score --device cpu", RECORDS, ONEDNN_MAX_CPU_ISA=instructions).ok.records
    usual = [checker.check(**record)["score"] for record in RECORDS]
    assert [record["check"]["score"] for record in records] == pytest.approx(usual, abs=0.02)


@pytest.mark.parametrize("command", ["fc-score --device cuda:99", "fc-parse --device toaster"])
def test_a_device_that_is_not_there_is_one_error(command):
    run = Run(command, RECORDS)
    assert (run.status, run.out, run.err.count("\n")) == (2, "", 1)
    assert "cannot use the device" in run.err


def test_an_error_in_a_lane_comes_out_and_the_thread_count_returns():
    # With one thread there would be no lanes, and no count to restore.
    usual = max(2, torch.get_num_threads())
    runtime = Hardware(threads=usual).runtime
    with pytest.raises(ZeroDivisionError):
        list(runtime.side_by_side(lambda number: 1 / number, [2, 1, 0, 3], lanes=2))
    assert torch.get_num_threads() == usual
