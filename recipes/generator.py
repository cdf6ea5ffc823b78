"""Teach flan-t5 to fuse and to paraphrase news sentences, as a LoRA adapter for fc-generate."""

import random
import re
from collections.abc import Iterator
from pathlib import Path

import click
import transformers

from factcheck.syntax.sentences import sentences_of
from factcheck.syntax.stems import content_stems
from factcheck.synth.prompts import FUSION_PROMPT, PARA_PROMPT, as_prose, ask, is_fusion
from factcheck.synth.rewrites import tidy
from factcheck.synth.rouge import align, rouge, words_of
from recipes.data import read_set
from recipes.tuning import Pair, fine_tune

# A target that says much more than its input would teach the model to invent.
LEAST_COVER = 0.7
# WikiSplit's fusions drop nothing, unlike a summary's, so few are used.
WIKISPLIT_PAIRS = 500


def cover(target: str, text: str) -> float:
    wanted = content_stems(target)
    return len(wanted & content_stems(text)) / max(1, len(wanted))


def recased(text: str, model: str) -> str:
    """A lower-cased text, with the capitals that `model` has inside its sentences."""
    spellings = {word.lower(): word for word in re.findall(r"(?<![.\"] )(?<=[ -])\w+", model)}
    return re.sub(r"\w+", lambda word: spellings.get(word[0], word[0]), text)


def fusions(data: Path, name: str) -> Iterator[Pair]:
    for record in read_set(data, f"corpus/fusion-{name}"):
        inputs, target = record["inputs"], as_prose(record["reference"])
        joined = " ".join(map(as_prose, inputs))
        if len(inputs) == 2 and is_fusion(target, inputs) and cover(target, joined) >= LEAST_COVER:
            target = recased(target, joined) if target.islower() else target
            yield ask(FUSION_PROMPT, inputs), tidy(target)


def paraphrases(data: Path) -> Iterator[Pair]:
    """A highlight and the stretch of a story's sentence that it rewords, in both directions."""
    for story in read_set(data, "corpus/cnndm"):
        sentences = sentences_of(story["source"])
        worded = [words_of(sentence) for sentence in sentences]
        for highlight in map(as_prose, story["reference"].split("\n")):
            chosen, stems = align(highlight, worded), content_stems(highlight)
            words = as_prose(sentences[chosen[0]]).split() if len(chosen) == 1 else []
            shared = [number for number, word in enumerate(words) if content_stems(word) & stems]
            if len(shared) < 4:
                continue
            one, other = tidy(highlight), tidy(" ".join(words[shared[0] : shared[-1] + 1]))
            for text, target in ((one, other), (other, one)):
                if (
                    cover(target, text) >= LEAST_COVER
                    and rouge(words_of(one), words_of(other)) < 0.7
                ):
                    yield ask(PARA_PROMPT, [text]), target


def training_pairs(data: Path, rng: random.Random) -> list[Pair]:
    wiki = list(fusions(data, "wikisplit"))
    news = [*fusions(data, "poc"), *fusions(data, "heuristic"), *paraphrases(data)]
    return news + rng.sample(wiki, min(len(wiki), WIKISPLIT_PAIRS))


@click.command()
@click.argument("data", type=click.Path(exists=True, path_type=Path))
@click.argument("output", type=click.Path(path_type=Path))
@click.option("--base", default="google/flan-t5-small")
@click.option("--epochs", default=1)
@click.option("--seed", default=0)
def main(data: Path, output: Path, base: str, epochs: int, seed: int) -> None:
    transformers.set_seed(seed)
    rng = random.Random(seed)
    pairs = training_pairs(data, rng)
    fused = sum(text.startswith(FUSION_PROMPT) for text, _ in pairs)
    click.echo(f"{fused} fusions, {len(pairs) - fused} paraphrases", err=True)
    fine_tune(pairs, base, output, epochs, rng)


if __name__ == "__main__":
    main()
