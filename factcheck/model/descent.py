"""One step of gradient descent: the schedule, the gradients and the update."""

import math

import torch
from accelerate import PartialState
from accelerate.utils import reduce
from torch import Tensor

from factcheck.errors import FactcheckError
from factcheck.model.deberta import Deberta
from factcheck.model.examples import Example
from factcheck.model.inputs import collate
from factcheck.model.loss import total_loss
from factcheck.model.reader import Reader

_WARM_UP_SHARE = 0.06
# The heads start from nothing, so they learn at this rate whatever the encoder's.
_HEAD_LEARNING_RATE = 1e-3


class Descent:
    """Trains the reader's network. Each process of `group` takes a share of each batch."""

    def __init__(self, reader: Reader, group: PartialState) -> None:
        self.network, self.settings, self.runtime = reader.network, reader.settings, reader.runtime
        self.encoder, self.group = reader.encoder, group
        trained = self.network.trained_weights()
        for weights in trained.values():
            weights.data = weights.data.float()
        heads = [weights for name, weights in trained.items() if name.startswith("heads.")]
        others = [weights for name, weights in trained.items() if not name.startswith("heads.")]
        self.weights = heads + others
        self.rates = (_HEAD_LEARNING_RATE, self.settings.learning_rate)
        self.optimizer = torch.optim.AdamW([{"params": heads}, {"params": others}], fused=True)

    def step(self, batch: list[Example], step: int, steps: int) -> float:
        """Learn from the batch, and give its mean loss."""
        warm_up = max(1, round(steps * _WARM_UP_SHARE))
        factor = min(step / warm_up, (steps + 1 - step) / (steps + 1 - warm_up))
        for group, rate in zip(self.optimizer.param_groups, self.rates, strict=True):
            group["lr"] = rate * factor
        own = batch[self.group.process_index :: self.group.num_processes]
        sums = self.runtime.fitting(lambda: self._loss_and_gradients(own, batch))
        loss, *gradients = reduce(sums, "sum") if self.group.num_processes > 1 else sums
        for weights, gradient in zip(self.weights, gradients, strict=True):
            weights.grad = gradient
        if not math.isfinite(mean_loss := loss.item()):
            raise FactcheckError(f"training diverged at step {step}; lower --learning-rate")
        torch.nn.utils.clip_grad_norm_(self.weights, 1.0)
        self.optimizer.step()
        return mean_loss

    def _loss_and_gradients(self, examples: list[Example], batch: list[Example]) -> list[Tensor]:
        if not isinstance(model := self.encoder.model, Deberta):
            return self._in_parts(examples, batch, [*self.weights])
        with model.positions_once(self.runtime.autocast()) as pairs:
            tables, stand_ins = zip(*pairs, strict=True)
            sums = self._in_parts(examples, batch, [*self.weights, *stand_ins])
        own, of_tables = sums[: -len(tables)], sums[-len(tables) :]
        passed_on = torch.autograd.grad(tables, self.weights, of_tables, materialize_grads=True)
        torch._foreach_add_(own[1:], passed_on)
        return own

    def _in_parts(
        self, examples: list[Example], batch: list[Example], weights: list[Tensor]
    ) -> list[Tensor]:
        """The examples' share of the loss, then its gradients. In parts, to keep memory small."""
        device, pad_token = self.runtime.device, self.encoder.pad_token
        targets = [one.targets for one in batch]

        def of_part(part: list[Example]) -> list[Tensor]:
            with self.runtime.autocast():
                logits = self.network(collate([one.look for one in part], pad_token, device))
            share = total_loss(logits, [one.targets for one in part], targets, self.settings)
            return [share.detach(), *torch.autograd.grad(share, weights, materialize_grads=True)]

        sums = [
            torch.zeros(shape, device=device) for shape in ((), *(one.shape for one in weights))
        ]
        for _, results in self.runtime.by_batch(of_part, examples, len, lanes=2):
            torch._foreach_add_(sums, [result.float() for result in results])
        return sums
