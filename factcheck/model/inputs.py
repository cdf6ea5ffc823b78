"""Turn claims and their evidence windows into the network's batches."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise

import numpy as np
import torch
from numpy.typing import NDArray

from factcheck.errors import RecordError
from factcheck.model.claim import Claim
from factcheck.model.deberta import LENGTH_STEP, padded_length
from factcheck.model.encoder import Encoder
from factcheck.model.evidence import Ranking
from factcheck.model.network import Batch
from factcheck.model.settings import Settings
from factcheck.sources import SourceSentence

_LEAD_TOKENS = 512
# DeBERTa's vocabulary has these as plain pieces too, so a typed one would end the premise.
_MARKER = re.compile(r"\[(CLS|SEP|PAD|UNK|MASK)\]")


@dataclass(frozen=True)
class Look:
    """A claim beside one window of its source, in tokens."""

    claim: Claim
    cover: float
    evidence: list[SourceSentence]
    tokens: dict[str, NDArray[np.int32]]
    phrase_masks: NDArray[np.bool_]  # (phrases, length)
    evidence_masks: NDArray[np.bool_]  # (source sentences, length)

    def __len__(self) -> int:
        return self.phrase_masks.shape[1]

    def content(self) -> tuple[bytes, ...]:
        """All that the network is given."""
        arrays = (*self.tokens.values(), self.phrase_masks, self.evidence_masks, self.link_ends())
        return tuple(array.tobytes() for array in arrays)

    def link_ends(self) -> NDArray[np.int64]:
        ends = [(link["head"], link["dependent"]) for link in self.claim.links]
        return np.array(ends, dtype=np.int64).reshape(-1, 2)


def longest_look(encoder: Encoder) -> int:
    """Its padding must fit the encoder too."""
    return encoder.max_tokens // LENGTH_STEP * LENGTH_STEP


def make_look(
    encoder: Encoder, settings: Settings, claim: Claim, ranking: Ranking, window: list[int]
) -> Look:
    """A window that is too long loses its least useful sentences. No sentence is ever cut."""
    limit = longest_look(encoder)
    if settings.evidence == "first":
        window, limit = ranking.index.lead(_LEAD_TOKENS), min(_LEAD_TOKENS, limit)
    for size in range(len(window), 0, -1):
        evidence = [ranking.index.sentences[number] for number in sorted(window[:size])]
        if len(look := encode(encoder, claim, ranking.cover, evidence)) <= limit:
            return look
    raise RecordError(
        f'the sentence "{claim.query[:40]}" and its evidence do not fit the encoder\'s {limit} '
        "tokens; break up the longest sentences"
    )


def encode(encoder: Encoder, claim: Claim, cover: float, evidence: list[SourceSentence]) -> Look:
    premise = " ".join(sentence.text for sentence in evidence)
    premise, hypothesis = (_MARKER.sub(r"(\1)", text) for text in (premise, claim.text))
    encoded = encoder.tokenizer.encode(premise, hypothesis)
    starts, ends = np.array(encoded.offsets).T
    side = np.array([-1 if side is None else side for side in encoded.sequence_ids])
    tokens = {"input_ids": encoded.ids, "attention_mask": encoded.attention_mask}
    if encoder.config.get("type_vocab_size", 0) > 1:
        tokens["token_type_ids"] = encoded.type_ids

    def masks(which: int, bounds: list[tuple[int, int]]) -> NDArray[np.bool_]:
        first, last = np.array(bounds).T[..., None]
        return (side == which) & (starts < last) & (ends > first)

    words = masks(1, [(word["start"], word["end"]) for word in claim.words])
    edges = [0, *accumulate(len(sentence.text) + 1 for sentence in evidence)]
    return Look(
        claim,
        cover,
        evidence,
        {name: np.array(values, dtype=np.int32) for name, values in tokens.items()},
        np.stack([words[phrase["words"]].any(0) for phrase in claim.phrases]),
        masks(0, [(start, end - 1) for start, end in pairwise(edges)]),
    )


def collate(looks: Sequence[Look], pad_token: int, device: torch.device) -> Batch:
    length = padded_length(max(map(len, looks)))
    tokens = {
        name: padded(
            [look.tokens[name] for look in looks], pad_token if name == "input_ids" else 0, length
        ).to(device, torch.long)
        for name in looks[0].tokens
    }
    return Batch(
        tokens,
        padded([look.phrase_masks for look in looks], 0, length).to(device),
        padded([look.link_ends() for look in looks], 0).to(device),
        padded([look.evidence_masks for look in looks], 0, length).to(device),
    )


def padded(arrays: Sequence[NDArray], fill: float, last_size: int = 0) -> torch.Tensor:
    """Stack arrays of unlike shapes. The last axis is at least `last_size` long."""
    shape = np.max([array.shape for array in arrays], axis=0)
    shape[-1] = max(shape[-1], last_size)
    stack = np.full((len(arrays), *shape), fill, dtype=arrays[0].dtype)
    for row, array in zip(stack, arrays, strict=True):
        row[tuple(map(slice, array.shape))] = array
    return torch.from_numpy(stack)
