"""Turn a Universal Dependencies treebank into the files that Stanza's trainers read."""

import gzip
import random
from dataclasses import dataclass, replace
from pathlib import Path

from stanza.utils.conll import CoNLL


@dataclass(frozen=True)
class Row:
    form: str
    upos: str
    xpos: str
    head: int
    relation: str
    space_after: bool


Sentence = list[Row]
Paragraph = list[Sentence]


def read_treebank(folder: Path, split: str) -> list[Paragraph]:
    """Read one split. "wasn't" becomes two plain tokens, so that every word has exact offsets."""
    with gzip.open(folder / f"en_ewt-ud-{split}.conllu.gz", "rt", encoding="utf-8") as file:
        document = CoNLL.conll2doc(input_str=file.read())
    paragraphs: list[Paragraph] = []
    for sentence in document.sentences:
        if any(comment.startswith(("# newpar", "# newdoc")) for comment in sentence.comments):
            paragraphs.append([])
        paragraphs[-1].append(
            [
                Row(
                    word.text,
                    word.upos,
                    word.xpos,
                    word.head,
                    word.deprel,
                    space_after=word is token.words[-1] and token.spaces_after != "",
                )
                for token in sentence.tokens
                for word in token.words
            ]
        )
    return paragraphs


def lower_cased(paragraph: Paragraph) -> Paragraph:
    return [[replace(row, form=row.form.lower()) for row in rows] for rows in paragraph]


def pre_tokenised(paragraph: Paragraph) -> Paragraph:
    return [[replace(row, space_after=True) for row in rows] for rows in paragraph]


def with_copies(paragraphs: list[Paragraph], seed: int) -> list[Paragraph]:
    """Add a lower-cased copy of each paragraph, and put spaces around the tokens of some."""
    rng = random.Random(seed)
    both = paragraphs + [lower_cased(paragraph) for paragraph in paragraphs]
    rng.shuffle(both)
    return [pre_tokenised(paragraph) if rng.random() < 0.15 else paragraph for paragraph in both]


def text_of(rows: Sentence) -> str:
    return "".join(row.form + " " * row.space_after for row in rows)


def write_conllu(paragraphs: list[Paragraph], path: Path) -> None:
    with path.open("w", encoding="utf-8") as file:
        for rows in (rows for paragraph in paragraphs for rows in paragraph):
            for number, row in enumerate(rows, 1):
                misc = "_" if row.space_after else "SpaceAfter=No"
                columns = (number, row.form, "_", row.upos, row.xpos, "_", row.head, row.relation)
                print(*columns, "_", misc, sep="\t", file=file)
            print(file=file)


def write_text(paragraphs: list[Paragraph], path: Path) -> None:
    texts = ("".join(map(text_of, paragraph)).strip() for paragraph in paragraphs)
    path.write_text("\n\n".join(texts) + "\n\n", encoding="utf-8")
