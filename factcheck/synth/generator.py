"""A sequence-to-sequence model, and its beam of hypotheses."""

import warnings
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import peft
import torch
import transformers
from torch import Tensor

from factcheck.errors import FactcheckError, RecordError, first_line
from factcheck.model.encoder import best_device, best_dtype
from factcheck.model.hub import locate, silence_libraries

_MOST_INPUT_TOKENS = 512
# A batch runs until its last beam ends, and one that passes this is mostly repeating itself.
_MOST_NEW_TOKENS = 56
_CPU_ROWS = 80
_GPU_ROWS = 640


class Generator:
    """`name` is a hub model, a folder, or a folder with a PEFT adapter."""

    def __init__(self, name: str, beams: int, diversity: float) -> None:
        self.beams, self.diversity = beams, diversity
        self.device = best_device()
        self.model, self.tokenizer = _load(name, self.device)

    def hypotheses(self, texts: Sequence[str]) -> list[list[str]]:
        """For each text, the distinct hypotheses, the most probable per token first."""
        tokens = self.tokenizer(list(texts), verbose=False)["input_ids"]
        if max(map(len, tokens)) > _MOST_INPUT_TOKENS:
            raise RecordError(
                f"a sentence is over the generator's {_MOST_INPUT_TOKENS} tokens; break it up"
            )
        order = sorted(range(len(texts)), key=lambda number: len(tokens[number]))
        size = max(1, (_CPU_ROWS if self.device.type == "cpu" else _GPU_ROWS) // self.beams)
        found = {}
        for first in range(0, len(order), size):
            numbers = order[first : first + size]
            rows, scores = self._search([tokens[number] for number in numbers])
            for number, *beam in zip(numbers, rows.tolist(), scores.tolist(), strict=True):
                found[number] = self._whole_texts(*beam)
        return [found[number] for number in range(len(texts))]

    @torch.inference_mode()
    def _search(self, tokens: list[list[int]]) -> tuple[Tensor, Tensor]:
        """Tokens (texts, beams, length) and mean log-probabilities (texts, beams)."""
        batch = self.tokenizer.pad({"input_ids": tokens}, return_tensors="pt").to(self.device)
        longest = min(_MOST_NEW_TOKENS, batch["input_ids"].shape[1] + 8)
        shared = {"max_new_tokens": longest, "min_length": 0, "do_sample": False}
        if self.diversity:
            states = self.model.get_encoder()(**batch).last_hidden_state
            search = _DiverseBeams(self.beams, self.diversity, self.tokenizer.eos_token_id)
            rows = self.model.generate(
                encoder_outputs=transformers.modeling_outputs.BaseModelOutput(
                    states.repeat_interleave(self.beams, 0)
                ),
                attention_mask=batch["attention_mask"].repeat_interleave(self.beams, 0),
                logits_processor=[search],
                num_beams=1,
                **shared,
            )
            scores = search.mean_scores()
        else:
            output = self.model.generate(
                **batch,
                num_beams=self.beams,
                num_return_sequences=self.beams,
                length_penalty=1.0,
                return_dict_in_generate=True,
                output_scores=True,
                **shared,
            )
            rows, scores = output.sequences, output.sequences_scores
        return rows.unflatten(0, (-1, self.beams)), scores.view(-1, self.beams)

    def _whole_texts(self, rows: list[list[int]], scores: list[float]) -> list[str]:
        """Those that ended by themselves, and lost no letter to an unknown token."""
        texts = (
            self.tokenizer.decode(row, skip_special_tokens=True).strip()
            for _, row in sorted(zip(scores, rows, strict=True), reverse=True)
            if self.tokenizer.eos_token_id in row[1:] and self.tokenizer.unk_token_id not in row
        )
        return list(dict.fromkeys(filter(None, texts)))


class _DiverseBeams(transformers.LogitsProcessor):
    """Diverse beam search (Vijayakumar et al. 2018) with one beam per group.

    Each beam is greedy, but pays `penalty` for each earlier beam that takes the same token at the
    same step. transformers offers this only as remote code.
    """

    def __init__(self, beams: int, penalty: float, end_token: int) -> None:
        self.beams, self.penalty, self.end_token = beams, penalty, end_token
        self.steps: list[tuple[Tensor, Tensor]] = []

    def __call__(self, input_ids: Any, scores: Any) -> Any:
        """`scores` is (texts * beams, vocabulary). Only the chosen tokens stay possible."""
        live = (input_ids[:, 1:] != self.end_token).all(1).view(-1, self.beams)
        # Earlier beams can penalise at most `beams - 1` tokens, so the winner is among these.
        top, tokens = (part.unflatten(0, live.shape) for part in scores.topk(self.beams))
        picks = torch.zeros_like(tokens[..., :1])
        taken = torch.full_like(tokens[..., 0], -1)
        for beam in range(self.beams):
            repeats = (tokens[:, beam, :, None] == taken[:, None]).sum(-1)
            picks[:, beam] = (top[:, beam] - self.penalty * repeats).argmax(-1, keepdim=True)
            taken[:, beam] = (
                tokens[:, beam].gather(1, picks[:, beam])[:, 0].where(live[:, beam], -1)
            )
        log_probability = top.gather(2, picks).flatten() - scores.logsumexp(-1)
        self.steps.append((log_probability.where(live.flatten(), 0), live.flatten()))
        return scores.fill_(-torch.inf).scatter_(1, tokens.gather(2, picks).view(-1, 1), 0.0)

    def mean_scores(self) -> Tensor:
        total, length = (torch.stack(part).sum(0) for part in zip(*self.steps, strict=True))
        return total / length


def _load(name: str, device: torch.device) -> tuple[Any, Any]:
    silence_libraries()
    try:
        is_adapter = (Path(name) / "adapter_config.json").is_file()
        adapter = peft.PeftConfig.from_pretrained(name) if is_adapter else None
        base = (adapter.base_model_name_or_path, adapter.revision) if adapter else (name, None)
        folder, _ = locate("generator", str(base[0]), base[1])
        model, report = transformers.AutoModelForSeq2SeqLM.from_pretrained(
            folder,
            use_safetensors=True,
            trust_remote_code=False,
            output_loading_info=True,
            # The CPU's fused kernel is slow for one token at a time.
            attn_implementation="eager" if device.type == "cpu" else None,
        )
        if report["missing_keys"]:
            raise ValueError("some weights are missing")
        if adapter:
            if not (Path(name) / "adapter_model.safetensors").is_file():
                raise ValueError("no adapter_model.safetensors")
            # PEFT warns that flan-t5's embeddings are not tied, which they never were.
            with warnings.catch_warnings(action="ignore"):
                model = peft.PeftModel.from_pretrained(model, name).merge_and_unload()
        tokenizer = transformers.AutoTokenizer.from_pretrained(
            folder, trust_remote_code=False, split_special_tokens=True
        )
    except FactcheckError:
        raise
    except Exception as error:
        raise FactcheckError(
            f"cannot load the generator {name} ({first_line(error)[:120]}); it must be an "
            "encoder-decoder with a tokenizer and weights in safetensors"
        ) from error
    return model.to(device, best_dtype(device)).eval(), tokenizer
