"""The Stanza pipeline: words with exact offsets, and enhanced dependency arcs."""

import math
from collections.abc import Iterator, Sequence
from contextlib import nullcontext
from functools import cached_property
from itertools import chain, pairwise
from pathlib import Path
from typing import Any

from factcheck.errors import FactcheckError, first_line
from factcheck.model.hardware import Hardware
from factcheck.records import Arc, Sentence, Word
from factcheck.syntax.arcs import enhance
from factcheck.syntax.chat import is_chat
from factcheck.syntax.deferred import deferring
from factcheck.syntax.markup import without_markup
from factcheck.syntax.sentences import Bounds, split_sentences, trimmed

SHIPPED_PARSER = Path(__file__).parent.parent / "assets" / "parser"
# In characters. Ctrl-C has to wait for a thread's job to end.
_WORTH_SHARING, _JOB_CHARACTERS = 2_000, 30_000


class Parser:
    """`name` is a Stanza resources folder or one of Stanford's packages. It loads on first use."""

    def __init__(self, name: str | None = None, hardware: Hardware | None = None) -> None:
        self.hardware = hardware or Hardware()
        self.name = name or str(SHIPPED_PARSER)
        self._is_shipped = Path(self.name) == SHIPPED_PARSER

    def parse(self, texts: Sequence[str]) -> list[list[Sentence]]:
        """The sentences of each text. Markup is in no word."""
        plain = [without_markup(text) for text in texts]
        bounds = [list(_sentence_bounds(*pair)) for pair in zip(texts, plain, strict=True)]
        parts = [
            [text[start:end].replace("\n", " ") for start, end in spans]
            for text, spans in zip(plain, bounds, strict=True)
        ]
        parsed = self._documents([*dict.fromkeys(chain.from_iterable(parts))])
        return [
            [_sentence(text, span, parsed[part]) for span, part in zip(spans, group, strict=True)]
            for text, spans, group in zip(texts, bounds, parts, strict=True)
        ]

    def _documents(self, sentences: list[str]) -> dict[str, Any]:
        if not sentences:
            return {}
        runtime, size = self.hardware.runtime, sum(map(len, sentences))
        # Stanford's models can switch adapters on one transformer, so threads cannot share them.
        lanes = runtime.lanes(2) if self._is_shipped and size >= _WORTH_SHARING else 1
        count = min(len(sentences), lanes * math.ceil(size / lanes / _JOB_CHARACTERS))
        jobs = [sentences[number::count] for number in range(count)]
        documents = runtime.side_by_side(self._pipeline.bulk_process, jobs, lanes)
        return dict(zip(chain(*jobs), chain(*documents), strict=True))

    @cached_property
    def _pipeline(self) -> Any:
        from unittest.mock import Mock, patch

        # Parsing needs neither, and they are over half of the time to import Stanza.
        with deferring("transformers", "networkx"):
            import stanza

        device, folder = str(self.hardware.runtime.device), Path(self.name)
        # Stanford's parsers read lemmas. The shipped one does not, which `pretagged` allows.
        lemmas = not folder.is_dir() or (folder / "en" / "lemma").is_dir()
        if folder.is_dir():
            where = {"dir": self.name, "download_method": None}
            remedy = "name a folder that holds Stanza's resources.json and English models"
        else:
            where = {"package": self.name, "download_method": "reuse_resources"}
            remedy = (
                "check the name and the network, or copy a folder made by stanza.download('en') "
                "and name that, or leave out --parser to use the shipped one"
            )
        if not self._is_shipped:
            import transformers.dynamic_module_utils

            # A checkpoint can name a transformer with code of its own. Refuse, and never ask.
            transformers.dynamic_module_utils.TIME_OUT_REMOTE_CODE = 0
        # Stanza builds optimizers even to parse, and the first one imports torch's compiler.
        no_optimizers = patch.multiple(
            stanza.models.common.utils,
            get_optimizer=Mock(return_value={}),
            get_split_optimizer=Mock(return_value={}),
        )
        try:
            with no_optimizers if self._is_shipped else nullcontext():
                pipeline = stanza.Pipeline(
                    "en",
                    processors="tokenize,pos,lemma,depparse" if lemmas else "tokenize,pos,depparse",
                    depparse_pretagged=True,
                    depparse_batch_size=500,
                    pos_batch_maximum_tokens=2000,
                    logging_level="FATAL",
                    device=device,
                    **where,
                )
        except Exception as error:
            raise FactcheckError(
                f"cannot load the parser {self.name!r} ({first_line(error)[:120]}); {remedy}"
            ) from error
        if self._is_shipped:
            pipeline.processors["depparse"].trainer.model.register_forward_hook(_settle_roots)
        return pipeline


def _settle_roots(_model: Any, inputs: Any, output: Any) -> None:
    """Where one word alone prefers to be the root, leave it no other head.

    Stanza makes the root everyone's last choice, and then undoes a cycle for nearly every word.
    That is a third of the time to parse.
    """
    padding, (_, (head_scores, *_)) = inputs[1].cpu().numpy(), output
    for scores, unused in zip(head_scores, padding, strict=True):
        size = len(unused) - unused.sum()
        (roots,) = (scores[1:size, :size].argmax(1) == 0).nonzero()
        if len(roots) == 1:
            scores[roots[0] + 1, 1:] = -math.inf


def _sentence_bounds(text: str, plain: str) -> Iterator[Bounds]:
    """Split the text as typed, where bullets still mark the lines, then trim the markup off."""
    for start, end in split_sentences(text):
        colon = plain.find(":", start, end) + 1
        cuts = [start, colon, end] if colon and is_chat(plain[start:colon]) else [start, end]
        for part in pairwise(cuts):
            if plain[part[0] : part[1]].strip():
                yield trimmed(plain, *part)


def _sentence(text: str, bounds: Bounds, document: Any) -> Sentence:
    """Where Stanza finds several sentences within the bounds, the arcs form a forest."""
    offset = bounds[0]
    words: list[Word] = []
    arcs: list[Arc] = []
    for tree in document.sentences:
        first = len(words)
        for word in tree.words:
            # Stanford's packages can expand a token into words that are not in the text.
            located = word.parent if word.start_char is None else word
            start, end = offset + located.start_char, offset + located.end_char
            if word.head:
                arcs.append(
                    Arc(head=first + word.head - 1, dependent=len(words), relation=word.deprel)
                )
            words.append(Word(start=start, end=end, text=text[start:end], tag=word.upos))
    return Sentence(start=bounds[0], end=bounds[1], words=words, arcs=enhance(words, arcs))
