"""A training run: its teachers, evaluations and checkpoints, and the model that it keeps."""

import hashlib
import random
import time
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

import torch
from accelerate import PartialState
from accelerate.utils import set_seed

from factcheck.errors import FactcheckError
from factcheck.model import checkpoint
from factcheck.model.calibrate import DevSet, calibrate, score_dev_set
from factcheck.model.descent import Descent
from factcheck.model.encoder import load_encoder
from factcheck.model.examples import Example, fingerprint, make_examples, plan_batches, teach
from factcheck.model.folder import MANIFEST, Manifest, read_manifest, write_model
from factcheck.model.network import SumPhrase
from factcheck.model.quantized import speed_up
from factcheck.model.reader import Reader
from factcheck.model.settings import Calibration, Settings
from factcheck.model.weights import dump_weights, load_reader
from factcheck.records import Labelled, present
from factcheck.syntax.parser import Parser

_CHECKPOINT_SECONDS = 60


class Step(NamedTuple):
    """`dev_auc` is None unless the step ended in an evaluation."""

    number: int
    total: int
    loss: float
    dev_auc: dict[str, float] | None


class Trainer:
    """Keeps the best model so far in `folder`, and goes on from the checkpoint if one is there.

    Under torchrun, each process takes a share of each batch, and only the first writes.
    """

    def __init__(
        self, folder: Path, settings: Settings, parser: Parser, teachers: Sequence[Path] = ()
    ) -> None:
        self.folder, self.settings = folder, settings
        self.teachers = {teacher: read_manifest(teacher) for teacher in teachers}
        for teacher, manifest in self.teachers.items():
            if manifest.settings.units != settings.units:
                raise FactcheckError(f"{teacher} judges other units; train with its --units")
            for weight in ("alpha", "sentence_weight"):
                if getattr(settings, weight) and not getattr(manifest.settings, weight):
                    option = f"--{weight.replace('_', '-')} 0"
                    raise FactcheckError(f"{teacher} left a head untrained; add its {option}")
        # First, since it chooses each process's GPU.
        self.group = PartialState(
            cpu=parser.hardware.device == "cpu" or not torch.cuda.is_available()
        )
        self.runtime = runtime = parser.hardware.runtime
        set_seed(settings.seed)
        self.rng = random.Random(settings.seed)
        encoder = load_encoder(
            settings.encoder, None, runtime.dtype if settings.lora_rank else torch.float32
        )
        self.network = SumPhrase(encoder, settings)
        if settings.lora_rank:
            self.network.add_adapter()
        # In eval mode, so without dropout: it is slow on a CPU, and a resumed run would differ.
        self.network.to(runtime.device).eval()
        speed_up(encoder.model, runtime)
        self.reader = Reader(parser, encoder, self.network, settings, runtime)
        self.descent = Descent(self.reader, self.group)

    def examples(self, record: Labelled) -> list[Example]:
        encoder, taught = self.reader.encoder, bool(self.teachers)
        return list(make_examples(encoder, self.settings, record, self.rng, taught))

    def train(
        self, examples: list[Example], dev_sets: Sequence[DevSet], evaluations: int
    ) -> Iterator[Step]:
        if not examples:
            raise FactcheckError("the input has no labelled claim to learn from")
        plan = plan_batches(examples, self.settings)
        progress = self._begin(examples, dev_sets, len(plan))
        if self.teachers and progress.step < len(plan):
            examples = self._taught(examples)
        stops = {-(-len(plan) * number // evaluations) for number in range(1, evaluations + 1)}
        saved_at = time.monotonic()
        for step in range(progress.step + 1, len(plan) + 1):
            batch = [examples[number] for number in plan[step - 1]]
            loss = self.descent.step(batch, step, len(plan))
            if not self.group.is_main_process:
                continue
            progress.step = step
            aucs = self.keep_if_best(progress, dev_sets) if step in stops else None
            if step in stops or time.monotonic() - saved_at > _CHECKPOINT_SECONDS:
                self._save(progress)
                saved_at = time.monotonic()
            yield Step(step, len(plan), loss, aucs)
        if self.group.is_main_process:
            (self.folder / checkpoint.CHECKPOINT).unlink(missing_ok=True)
        self.group.destroy_process_group()

    def _taught(self, examples: list[Example]) -> list[Example]:
        parser = self.reader.parser
        readers = [load_reader(*one, parser, self.runtime) for one in self.teachers.items()]
        return list(teach(readers, examples))

    def _begin(
        self, examples: list[Example], dev_sets: Sequence[DevSet], steps: int
    ) -> checkpoint.Progress:
        dev = hashlib.sha256(ascii([(dev.texts, dev.consistent) for dev in dev_sets]).encode())
        data = {"examples": len(examples), "data": fingerprint(examples), "steps": steps}
        run = {
            **asdict(self.settings),
            **data,
            "dev": dev.hexdigest()[:16],
            "teachers": [manifest.id for manifest in self.teachers.values()],
            "encoder_revision": self.reader.encoder.revision,
        }
        if (self.folder / checkpoint.CHECKPOINT).exists():
            optimizer = self.descent.optimizer
            return checkpoint.load_checkpoint(self.folder, self.network, optimizer, run)
        if (self.folder / MANIFEST).exists():
            done = read_manifest(self.folder)
            saved = {
                **asdict(done.settings),
                **done.training,
                "encoder_revision": done.encoder_revision,
            }
            checkpoint.require_same_run(self.folder, saved, run)
            return checkpoint.Progress(run, step=steps)
        # A model with no checkpoint beside it means a finished run, so this is written first.
        progress = checkpoint.Progress(run)
        if self.group.is_main_process:
            self.folder.mkdir(parents=True, exist_ok=True)
            self._save(progress)
        return progress

    def _save(self, progress: checkpoint.Progress) -> None:
        checkpoint.save_checkpoint(self.folder, self.network, self.descent.optimizer, progress)

    def keep_if_best(
        self, progress: checkpoint.Progress, dev_sets: Sequence[DevSet]
    ) -> dict[str, float]:
        """With no dev set, the latest model is the best."""
        scores = [score_dev_set(self.reader, dev) for dev in dev_sets]
        aucs = {
            dev.name: round(scored.auc, 4) for dev, scored in zip(dev_sets, scores, strict=True)
        }
        mean = fmean(aucs.values()) if aucs else 0.0
        if mean >= progress.best_auc:
            progress.best_auc = mean
            dtype = torch.float16 if self.settings.lora_rank else torch.float32
            weights = dump_weights(self.network, dtype)
            facts = present(progress.run, ("examples", "data", "dev", "steps", "teachers"))
            manifest = Manifest(
                name=self.folder.resolve().name,
                encoder_revision=self.reader.encoder.revision,
                settings=self.settings,
                calibration=calibrate(scores, self.settings.plain_calibration)
                if scores
                else Calibration(),
                training={**facts, "kept_step": progress.step, "dev_auc": aucs},
                weights_sha256=hashlib.sha256(weights).hexdigest(),
            )
            write_model(self.folder, manifest, weights)
        return aucs
