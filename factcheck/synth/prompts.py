"""What a generator is asked, and which of its answers are usable. No torch here."""

import re
from collections.abc import Sequence

from factcheck.syntax.markup import without_markup
from factcheck.syntax.stems import content_stems
from factcheck.syntax.vocabulary import ATTACH_LEFT, ATTACH_RIGHT

FUSION_PROMPT = "Fuse into one sentence:"
PARA_PROMPT = "Paraphrase:"
LEAST_SHARED_WORDS = 2

_TREEBANK_QUOTE = re.compile(r"`` ?| ?''")


def ask(prompt: str, sentences: Sequence[str]) -> str:
    return " ".join((prompt, *map(as_prose, sentences))).strip()


def as_prose(sentence: str) -> str:
    """Without markup, or the spaces and quotes of pre-tokenised text."""
    text = ""
    for word in _TREEBANK_QUOTE.sub('"', without_markup(sentence)).replace("` ", "'").split():
        attached = word.rstrip('"') in ATTACH_LEFT or word == "'" or text.endswith(ATTACH_RIGHT)
        text += word if attached else f" {word}"
    return text.strip()


def is_fusion(sentence: str, inputs: Sequence[str]) -> bool:
    """Whether it takes two words from each input that the other lacks, so copies neither alone."""
    used, one, other = (content_stems(as_prose(text)) for text in (sentence, *inputs))
    return min(len(used & one - other), len(used & other - one)) >= LEAST_SHARED_WORDS
