"""The parser's labelled attachment score from raw text, as fc-parse gives it.

As in the CoNLL 2018 shared task, this is F1 over words, and subtypes of relations are ignored.
A word counts if its own offsets, its head's offsets and its relation are all right.
"""

from collections.abc import Iterator
from pathlib import Path

import click

from factcheck.records import Sentence
from factcheck.syntax.parser import Parser
from factcheck.syntax.sentences import Bounds
from factcheck.synth.tree import Tree
from recipes import treebank

Attachment = tuple[Bounds, Bounds | None, str]


def gold_attachments(paragraph: treebank.Paragraph) -> Iterator[Attachment]:
    position = 0
    for rows in paragraph:
        bounds = []
        for row in rows:
            bounds.append((position, position + len(row.form)))
            position += len(row.form) + row.space_after
        for row, own in zip(rows, bounds, strict=True):
            yield own, bounds[row.head - 1] if row.head else None, row.relation.partition(":")[0]


def found_attachments(text: str, sentences: list[Sentence]) -> Iterator[Attachment]:
    for sentence in sentences:
        tree = Tree(text, sentence)
        bounds = [(word["start"], word["end"]) for word in tree.words]
        for word, own in enumerate(bounds):
            head = bounds[tree.arc_to[word]["head"]] if word in tree.arc_to else None
            yield own, head, tree.relation(word).partition(":")[0]


def attachment_score(parser: Parser, paragraphs: list[treebank.Paragraph]) -> float:
    texts = ["".join(map(treebank.text_of, paragraph)) for paragraph in paragraphs]
    right = total = 0
    for paragraph, text, sentences in zip(paragraphs, texts, parser.parse(texts), strict=True):
        gold, found = set(gold_attachments(paragraph)), set(found_attachments(text, sentences))
        right += len(gold & found)
        total += len(gold) + len(found)
    return 200 * right / total


@click.command()
@click.argument("ud", type=click.Path(exists=True, path_type=Path))
@click.option("--split", default="test")
def main(ud: Path, split: str) -> None:
    parser, paragraphs = Parser(), treebank.read_treebank(ud, split)
    print(f"EWT {split}, LAS as written:  {attachment_score(parser, paragraphs):.1f}")
    lowered = [treebank.lower_cased(paragraph) for paragraph in paragraphs]
    print(f"EWT {split}, LAS lower-cased: {attachment_score(parser, lowered):.1f}")


if __name__ == "__main__":
    main()
