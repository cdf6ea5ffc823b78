"""The shipped encoder in 8-bit integers, against the same in float32."""

import json

import pytest
import torch
from helpers import ROOT, Run

from factcheck import Checker
from factcheck.model.hardware import Hardware
from factcheck.model.runtime import Runtime
from factcheck.model.settings import Settings
from factcheck.model.training import Trainer
from factcheck.records import Labelled, Texts
from factcheck.syntax.parser import Parser

pytestmark = pytest.mark.skipif(not Hardware().runtime.has_int8, reason="no CPU with VNNI in use")

PROBES = [json.loads(line) for line in (ROOT / "tests" / "probes.jsonl").read_text().splitlines()]
TEXTS = [Texts(probe["source"], probe["summary"]) for probe in PROBES]


def use_float32(monkeypatch):
    monkeypatch.setattr(Runtime, "has_int8", False)
    monkeypatch.setattr(Runtime, "dtype", torch.float32)


def unit_scores(checks):
    return torch.tensor([unit["score"] for check in checks for unit in check["units"]])


def test_scores_stay_near_those_of_float32(checker, monkeypatch):
    rounded = checker.check_batch(TEXTS)
    use_float32(monkeypatch)
    exact = Checker().check_batch(TEXTS)
    assert [one["verdict"] for one in rounded] == [one["verdict"] for one in exact]
    assert 0 < (unit_scores(rounded) - unit_scores(exact)).abs().mean() < 0.01


def test_a_score_does_not_depend_on_its_batch(checker):
    together = checker.check_batch([*TEXTS, *TEXTS[::-1]])
    alone = [checker.check_batch([texts])[0] for texts in TEXTS]
    # The heads are in float32, and can tip the last of four digits.
    assert (unit_scores(together) - unit_scores(alone + alone[::-1])).abs().max() < 2e-4


def test_gradients_stay_near_those_of_float32_however_a_step_is_divided(tmp_path, monkeypatch):
    given = Run("fc-parse | fc-arclabel | fc-phrases", PROBES[:8]).ok.records

    def gradient(batch_tokens):
        trainer = Trainer(
            tmp_path, Settings(), Parser(hardware=Hardware(batch_tokens=batch_tokens))
        )
        examples = [
            example
            for texts, one in zip(TEXTS, given, strict=False)
            for example in trainer.examples(
                Labelled(texts, one["parse"]["summary"], one["phrases"]["sentences"])
            )
        ]
        trainer.descent.step(examples, 1, 1)
        trained = trainer.network.trained_weights()
        return torch.cat([trained[name].grad.flatten() for name in trained if "lora_B" in name])

    whole, divided = gradient(10_000), gradient(1)
    use_float32(monkeypatch)
    assert torch.cosine_similarity(whole, divided, 0) > 0.999
    assert torch.cosine_similarity(whole, gradient(10_000), 0) > 0.99
