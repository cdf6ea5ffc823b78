"""Write rule-made training examples: true claims, and a false twin for each."""

import random
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import click

from factcheck.records import Record, Span
from factcheck.sources import source_sentences
from factcheck.syntax.parser import Parser
from factcheck.syntax.sentences import sentences_of
from factcheck.syntax.stems import content_stems
from factcheck.synth import rewrites, rules
from factcheck.synth.rouge import align, words_of
from factcheck.synth.tree import Tree, parse_trees
from recipes import labelled
from recipes.data import read_set, write_records

# How often to try each kind of mistake first. Those that seldom apply are tried more.
WEIGHTS = {
    **{"entity": 3, "noun": 1, "number": 3, "pronoun": 1.5, "opposite": 1.5, "negation": 0.6},
    **{"roles": 1.2, "splice": 2.5, "no-support": 0.7, "no-detail": 2.5, "other-number": 2},
}
LOWER_CASED_SHARE = 0.3
QUESTION_SHARE = 0.1
CHUNK = 200


@dataclass(frozen=True)
class Seed:
    """A true claim, the sentence that supports it most, and that sentence's neighbours."""

    origin: str
    source: str
    claim: str
    support: str
    neighbours: list[str]


def seed_at(origin: str, source: str, claim: str, sentences: list[str], chosen: list[int]) -> Seed:
    nearby = [sentences[number] for number in chosen[1:]] + rules.neighbours(sentences, chosen)
    return Seed(origin, source, claim, sentences[chosen[0]], nearby[:3])


def reference_seeds(origin: str, source: str, claims: list[str]) -> Iterator[Seed]:
    sentences = sentences_of(source)
    worded = [words_of(sentence) for sentence in sentences]
    for claim in claims:
        chosen, stems = align(claim, worded), content_stems(claim)
        covered = rules.is_supported(claim, [sentences[number] for number in chosen], source)
        if len(stems) >= 4 and covered and len(sentences_of(claim)) == 1:
            chosen.sort(key=lambda number: -len(stems & content_stems(sentences[number])))
            yield seed_at(origin, source, claim.rstrip(" .") + ".", sentences, chosen)


def gather_seeds(data: Path, count: int, rng: random.Random) -> list[Seed]:
    """Half are highlights, a third are the source's own sentences, the rest compressions."""
    stories = read_set(data, "corpus/cnndm")
    stories = [story for story in stories if not story.get("tokenized") or rng.random() < 0.3]
    highlights = [
        seed
        for story in stories + read_set(data, "corpus/fusion-poc")
        for seed in reference_seeds("highlight", story["source"], story["reference"].split("\n"))
    ]
    extracts = []
    for story in stories + read_set(data, "corpus/xsum") + read_set(data, "corpus/scitldr")[:400]:
        sentences = sentences_of(story["source"])
        usable = [number for number, text in enumerate(sentences) if 12 <= text.count(" ") <= 45]
        for number in rng.sample(usable, min(2, len(usable))):
            extracts.append(
                seed_at("extract", story["source"], sentences[number], sentences, [number])
            )
    compressions = [
        seed
        for pair in read_set(data, "corpus/compression-google")
        for seed in reference_seeds("compression", pair["inputs"][0], [pair["reference"]])
    ]
    shares = ((highlights, 0.52), (extracts, 0.36), (compressions, 0.12))
    seeds = [seed for pool, share in shares for seed in rng.sample(pool, round(count * share))]
    rng.shuffle(seeds)
    return seeds


def written_seeds(data: Path, count: int, rng: random.Random) -> list[Seed]:
    """Machine-written sentences that people found true, so that style gives no twin away."""

    def true_sentences(*names: str) -> list[Record]:
        records = (record for name in names for record in labelled.with_kinds(data, name))
        return [part for record in records for part in labelled.by_sentence(record)]

    pools = (
        (true_sentences("ragtruth-summary"), 0.37),
        (true_sentences(*labelled.DATA_SETS), 0.35),
        (list(labelled.defacto(data)), 0.2),
        (list(labelled.summedits(data)), 0.08),
    )
    seeds = []
    for pool, share in pools:
        for record in labelled.mix(pool, round(count * share), 0, rng):
            sentences = [sentence.text for sentence in source_sentences(record["source"])]
            if chosen := align(record["summary"], [words_of(sentence) for sentence in sentences]):
                source = "\n\n".join(sentences)
                seeds.append(seed_at("written", source, record["summary"], sentences, chosen))
    return seeds


def shorten(seed: Seed, trees: dict[str, Tree], rng: random.Random) -> str:
    if seed.origin != "extract" or seed.claim not in trees or rng.random() < 0.15:
        return seed.claim
    rewrite = rng.choice((rewrites.compress, rewrites.main_clause))
    return rewrite(trees[seed.claim], rng) or seed.claim


def false_twin(seed: Seed, claim: Tree, context: list[Tree], rng: random.Random) -> Record | None:
    for op in sorted(WEIGHTS, key=lambda op: rng.expovariate(WEIGHTS[op])):
        if example := rules.falsify(op, claim, seed.source, context[:1], context[1:], rng):
            return {"op": op, "source": seed.source, **example}
    return None


def as_answer(record: Record, parser: Parser, rng: random.Random) -> Record | None:
    """The same fact as a question with a bare yes or no."""
    tree = parse_trees(parser, [record["summary"]]).get(record["summary"])
    question = tree and rewrites.yes_no_question(tree)
    if not question or record["op"] in ("noun", "splice", "no-support", "no-detail"):
        return None
    answer = rng.choice(("Yes", "No"))
    wrong = [Span(start=0, end=len(answer))] if (answer == "Yes") == bool(record["spans"]) else []
    return {**record, "op": "answer", **rules.marked(f"{answer}.", wrong), "question": question}


def examples(seeds: list[Seed], parser: Parser, rng: random.Random) -> Iterator[Record]:
    trees = parse_trees(
        parser, [text for seed in seeds for text in (seed.support, *seed.neighbours)]
    )
    claims = [shorten(seed, trees, rng) for seed in seeds]
    trees |= parse_trees(parser, [claim for claim in claims if claim not in trees])
    for seed, claim in zip(seeds, claims, strict=True):
        if claim not in trees or seed.support not in trees:
            continue
        context = [trees[text] for text in (seed.support, *seed.neighbours) if text in trees]
        true = rewrites.respell_numbers(claim) if rng.random() < 0.3 else claim
        twins = (
            {"op": seed.origin, "source": seed.source, **rules.marked(true, [])},
            false_twin(seed, trees[claim], context, rng),
        )
        lower = seed.origin != "written" and rng.random() < LOWER_CASED_SHARE
        ask = rng.random() < QUESTION_SHARE
        for record in filter(None, twins):
            if ask and (answer := as_answer(record, parser, rng)):
                yield answer
            if lower and record["summary"].isascii():
                record["summary"] = record["summary"].lower()
            yield record


@click.command()
@click.argument("data", type=click.Path(exists=True, path_type=Path))
@click.option("--claims", default=8000, help="How many true claims to start from.")
@click.option("--written", is_flag=True, help="Start from labelled summaries, not the corpus.")
@click.option("--seed", default=0)
def main(data: Path, claims: int, written: bool, seed: int) -> None:
    rng, parser = random.Random(seed), Parser()
    seeds = (written_seeds if written else gather_seeds)(data, claims, rng)
    for first in range(0, len(seeds), CHUNK):
        write_records(examples(seeds[first : first + CHUNK], parser, rng))


if __name__ == "__main__":
    main()
