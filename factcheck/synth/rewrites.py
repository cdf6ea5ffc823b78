"""Rewrites that keep a sentence true. Without them, a model learns that any change is an error."""

import random
import re
from collections.abc import Iterator

from factcheck.syntax.vocabulary import word_set
from factcheck.synth.tree import Run, Tree

NUMBER_WORDS = "two three four five six seven eight nine ten eleven twelve".split()
NEGATIONS = word_set("not n't never no")

_OPTIONAL = (
    *("appos", "acl:relcl", "amod", "obl:unmarked"),
    *("obl:in", "obl:on", "obl:at", "obl:during", "obl:after", "nmod:in", "nmod:from", "nmod:at"),
    *("advcl:after", "advcl:because", "advcl:while", "advcl:when", "conj:and", "conj:but"),
)
# Under these, leaving out a detail can make a true sentence false.
_FRAGILE = NEGATIONS | word_set("""
    if unless only first last most least best worst biggest largest former alleged fake all every
    without denied nobody none
""")
_SPEECH = word_set("said says told added reported announced confirmed")


def optional_runs(tree: Tree) -> list[Run]:
    """The modifiers that the sentence stays true without."""
    if any(tree.lower(word) in _FRAGILE for word in range(len(tree.words))):
        return []
    runs = [tree.subtree(word) for word in tree.arc_to if tree.relation(word) in _OPTIONAL]
    return sorted(run for run in runs if len(tree.words) - (run[1] - run[0]) >= 6)


def without(tree: Tree, runs: list[Run]) -> str:
    dropped = {word for run in runs for word in range(*run)}
    text = "".join(
        (" " if tree.whole[word["start"] - 1].isspace() or number - 1 in dropped else "")
        + word["text"]
        for number, word in enumerate(tree.words)
        if number not in dropped
    )
    return tidy(text)


def compress(tree: Tree, rng: random.Random) -> str | None:
    runs = optional_runs(tree)
    text = without(tree, rng.sample(runs, min(len(runs), rng.randint(1, 3))))
    return text if runs and text.count(" ") >= 4 else None


def clauses(tree: Tree) -> Iterator[tuple[int, int, str]]:
    """Each clause's subject word, its head word, and its text after the subject."""
    for subject, arc in sorted(tree.arc_to.items()):
        if arc["relation"] in ("nsubj", "nsubj:pass") and subject < arc["head"]:
            first, stop = tree.subtree(subject)[1], tree.subtree(arc["head"])[1]
            if stop - first >= 3:
                yield subject, arc["head"], tree.slice((first, stop)).lstrip(", ")


def main_clause(tree: Tree, rng: random.Random) -> str | None:
    """A clause that the sentence asserts or reports, by itself."""

    def is_asserted(head: int) -> bool:
        relation = tree.relation(head)
        reported = relation == "ccomp" and tree.lower(tree.arc_to[head]["head"]) in _SPEECH
        return relation in ("root", "conj:and", "conj:but") or reported

    choices = [
        f"{tree.slice(tree.subtree(subject)).rstrip(', ')} {predicate}"
        for subject, head, predicate in clauses(tree)
        if is_asserted(head) and tree.words[subject]["tag"] != "PRON"
    ]
    return tidy(rng.choice(choices)) if choices else None


def respell_numbers(text: str) -> str:
    """Digits for "twelve", and the reverse."""
    digits = {word: str(number) for number, word in enumerate(NUMBER_WORDS, 2)}
    other = digits | {number: word for word, number in digits.items()}
    return re.sub(r"(?<= )\w+(?= [a-z]+s\b)", lambda found: other.get(found[0], found[0]), text)


def yes_no_question(tree: Tree) -> str | None:
    """The question to which the sentence answers yes."""
    for subject, head, predicate in clauses(tree):
        verb, _, rest = predicate.partition(" ")
        helpers = {
            tree.lower(word) for word in tree.children(head) if tree.words[word]["tag"] == "AUX"
        }
        negated = any(tree.lower(word) in NEGATIONS for word in range(len(tree.words)))
        if tree.relation(head) == "root" and verb in helpers and verb.isalpha() and not negated:
            return f"{verb.capitalize()} {tree.slice(tree.subtree(subject))} {rest.rstrip(' .')}?"
    return None


def tidy(text: str) -> str:
    """Mend the punctuation that a cut leaves behind."""
    text = re.sub(r"(?: ?,)+(?= ?[,.])", "", text)
    if text.count('"') % 2:
        text = text.replace('"', "")
    text = " ".join(text.split()).strip(" ,.;:-")
    return text[:1].upper() + text[1:] + "."
