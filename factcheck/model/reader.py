"""Run the network over claims, widening the evidence where doubt remains."""

from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import dataclass
from itertools import chain

import torch

from factcheck.model.claim import Claim, find_claims
from factcheck.model.encoder import Encoder
from factcheck.model.evidence import Ranking, index_source
from factcheck.model.inputs import Look, collate, make_look
from factcheck.model.network import SumPhrase
from factcheck.model.quotation import is_quotation
from factcheck.model.runtime import Runtime
from factcheck.model.settings import Settings
from factcheck.records import Kind, Texts
from factcheck.syntax.parser import Parser
from factcheck.syntax.phrases import group

# A first look with a logit under this gets a second. A copy is flagged on less doubt.
# Neither may be under the logit at which the shipped calibration flags.
_DOUBT, _COPY_DOUBT = 0.5, 1.25
# The most for a claim that shares no word with its source. The network passes some such nonsense.
_UNRELATED = -4.0
# For what needs no network to be found consistent.
CERTAIN_LOGIT = 10.0

_Ranked = tuple[Claim, Ranking]


@dataclass(frozen=True)
class Reading:
    """The network's logits for one look.

    `logit` is of the whole claim being consistent, and `sentence` the entailment head's part in it.
    `contradiction` is of the source saying otherwise, as against not saying.
    """

    look: Look
    logit: float
    sentence: float
    contradiction: float
    phrases: list[float]
    links: list[float]
    evidence: list[float]

    @property
    def kind(self) -> Kind:
        return "contradicted" if self.contradiction > 0 else "unsupported"


@dataclass(frozen=True)
class Reader:
    parser: Parser
    encoder: Encoder
    network: SumPhrase
    settings: Settings
    runtime: Runtime

    def read(self, records: Sequence[Texts]) -> list[list[Reading]]:
        """For each summary, the reading that supports each of its claims best."""
        ranked, looks = self.prepare(records)
        best = self._first_readings(looks)
        wider = {}
        for number, (claim, ranking) in enumerate(chain.from_iterable(ranked)):
            if best[number].logit < (_COPY_DOUBT if ranking.is_copy else _DOUBT):
                look = self._look(claim, ranking, again=True)
                if look.evidence != best[number].look.evidence:
                    wider[number] = look
        for number, second in zip(wider, self.run([*wider.values()]), strict=True):
            best[number] = max(best[number], second, key=lambda reading: reading.logit)
        readings = iter(best)
        return [[next(readings) for _ in claims] for claims in ranked]

    def run(self, looks: Sequence[Look]) -> list[Reading]:
        """Summaries of one source often share a sentence. It is encoded once."""
        keys = [look.content() for look in looks]
        distinct = dict(zip(keys, looks, strict=True))
        rows = self.runtime.map(self._run_batch, [*distinct.values()], len, lanes=2)
        row_of = dict(zip(distinct, rows, strict=True))
        return [self._reading(look, *row_of[key]) for look, key in zip(looks, keys, strict=True)]

    def _first_readings(self, looks: list[Look]) -> list[Reading]:
        # The paper's recipe judges everything by its network.
        quoted = [self.settings.evidence == "selected" and is_quotation(look) for look in looks]
        read = iter(self.run([look for look, skip in zip(looks, quoted, strict=True) if not skip]))
        return [
            self._certain(look) if skip else next(read)
            for look, skip in zip(looks, quoted, strict=True)
        ]

    def _certain(self, look: Look) -> Reading:
        sure = CERTAIN_LOGIT
        phrases, links = [sure] * len(look.claim.phrases), [sure] * len(look.claim.links)
        return self._reading(look, phrases, links, [sure], [sure, 0.0, 0.0], sure)

    def prepare(self, records: Sequence[Texts]) -> tuple[list[list[_Ranked]], list[Look]]:
        """Each summary's claims, and the first look at all of them.

        Raises RecordError if a claim cannot fit the encoder.
        """
        ranked = []
        parses = self.parser.parse([texts.summary for texts in records])
        for texts, sentences in zip(records, parses, strict=True):
            groupings = [group(sentence, None, self.settings.units) for sentence in sentences]
            index, claims = index_source(texts.source), find_claims(texts, sentences, groupings)
            ranked.append([(claim, Ranking(index, claim.query)) for claim in claims])
        return ranked, [self._look(*pair, again=False) for pair in chain.from_iterable(ranked)]

    def _look(self, claim: Claim, ranking: Ranking, again: bool) -> Look:
        window = ranking.look_at(claim.leans, again)
        return make_look(self.encoder, self.settings, claim, ranking, window)

    @torch.no_grad()
    def _run_batch(self, looks: list[Look]) -> list[tuple]:
        batch = collate(looks, self.encoder.pad_token, self.runtime.device)
        with self.runtime.autocast() if self.network.trained_weights() else nullcontext():
            logits = self.network(batch)
        return list(zip(*(part.tolist() for part in (*logits, logits.sentence)), strict=True))

    def _reading(
        self,
        look: Look,
        phrases: list[float],
        links: list[float],
        evidence: list[float],
        entailment: list[float],
        sentence: float,
    ) -> Reading:
        phrases = phrases[: len(look.claim.judged_phrases(self.settings.units))]
        links = links[: len(look.claim.links)]
        worst = min(phrases + links)
        _, neutral, contradiction = entailment
        logit = (worst + sentence) / 2 if self.settings.sentence_weight else worst
        return Reading(
            look,
            logit=min(logit, _UNRELATED) if not look.cover and look.claim.needs_an_echo else logit,
            sentence=sentence,
            contradiction=contradiction - neutral,
            phrases=phrases,
            links=links,
            evidence=evidence[: len(look.evidence)],
        )
