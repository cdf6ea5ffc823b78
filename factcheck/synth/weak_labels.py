"""Equations 1 and 2 of the paper: label a generated sentence by where else its arcs are found."""

from collections.abc import Iterable, Sequence

from factcheck.records import Arc, ArcLabels, Label, Sentence
from factcheck.syntax.arcs import is_ignored
from factcheck.syntax.markup import plain_typography
from factcheck.syntax.phrases import strongest

# A word's form, or an arc's relation and both forms.
Part = str | tuple[str, str, str]


def label_by_comparison(
    sentence: Sentence, trusted: Sequence[Sentence], best: Sequence[Sentence], otherwise: Label
) -> ArcLabels:
    """`trusted` is x and h*, and `best` is h1. Equation 2 has no h* or h1, and is never sure.

    Words are labelled in the same way, for the phrases of one word. That changes no label that the
    equations give: a word is in every sentence that one of its arcs is in.
    """
    known, likely = set(_parts(trusted)), set(_parts(best))

    def label(part: Part) -> Label:
        return "consistent" if part in known else "unlabeled" if part in likely else otherwise

    words, forms = sentence["words"], _forms(sentence)
    arcs = [
        None if is_ignored(arc, words) else label(_arc_part(arc, forms)) for arc in sentence["arcs"]
    ]
    # A new "the" or "has" says as little as its arc does.
    minor = {arc["dependent"] for arc in sentence["arcs"] if is_ignored(arc, words)}
    word_labels = [
        None if number in minor and form not in known else label(form)
        for number, form in enumerate(forms)
    ]
    return ArcLabels(words=word_labels, arcs=arcs, label=strongest([*word_labels, *arcs]))


def _parts(sentences: Iterable[Sentence]) -> Iterable[Part]:
    for sentence in sentences:
        forms = _forms(sentence)
        yield from forms
        yield from (_arc_part(arc, forms) for arc in sentence["arcs"])


def _forms(sentence: Sentence) -> list[str]:
    texts = (word["text"].lower() for word in sentence["words"])
    return [text if text.isascii() else plain_typography(text) for text in texts]


def _arc_part(arc: Arc, forms: list[str]) -> Part:
    return arc["relation"], forms[arc["head"]], forms[arc["dependent"]]
