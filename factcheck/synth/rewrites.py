"""Rewrites that keep a sentence true. Without them, a model learns that any change is an error."""

import random
import re
from collections.abc import Iterator

from factcheck.syntax.vocabulary import ATTACH_LEFT, word_set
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
    runs = [
        run
        for word in tree.arc_to
        if tree.relation(word) in _OPTIONAL and (run := _clean_cut(tree, word))
    ]
    return sorted(run for run in runs if len(tree.words) - (run[1] - run[0]) >= 6)


def _clean_cut(tree: Tree, word: int) -> Run | None:
    """A word's subtree, if the words around it bear out the parse, which is often wrong."""
    (first, stop), relation = tree.subtree(word), tree.relation(word)
    if relation == "amod":
        is_plain = tree.words[word]["text"].islower() and tree.tag(word) == "ADJ"
        is_bound = tree.tag(first - 1) in ("PUNCT", "PROPN") or tree.tag(stop) != "NOUN"
        is_needed = is_bound or first == 0 or tree.lower(first - 1) in ("a", "an")
        return (first, stop) if is_plain and not is_needed else None
    if relation.startswith("conj") and tree.tag(word) != "VERB":
        return None
    if relation.startswith(("obl:", "advcl")) and tree.tag(first - 1) in ("VERB", "AUX"):
        return None
    if tree.lower(stop - 1) == ",":
        stop -= 1
    if _is_break(tree, stop):
        # An aside after a noun takes both its commas with it.
        is_aside = relation in ("appos", "acl:relcl") and tree.tag(stop + 1) in ("VERB", "AUX")
        opens = is_aside and tree.lower(first - 1) == ","
        return first - opens, stop + (is_aside and tree.lower(stop) == ",")
    return (first, stop) if relation.startswith("nmod") and tree.tag(stop) == "AUX" else None


def _is_break(tree: Tree, word: int) -> bool:
    return word == len(tree.words) or tree.lower(word) in (",", ".", ";", "--")


def without(tree: Tree, runs: list[Run]) -> str:
    dropped = {word for run in runs for word in range(*run)}

    def is_spaced(number: int) -> bool:
        after_cut = number - 1 in dropped and tree.lower(number) not in ATTACH_LEFT
        return after_cut or tree.whole[tree.words[number]["start"] - 1].isspace()

    text = "".join(
        " " * is_spaced(number) + word["text"]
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

    def is_whole(subject: int, head: int) -> bool:
        first, stop = tree.subtree(subject)[0], tree.subtree(head)[1]
        starts = tree.tag(first - 1) in ("PUNCT", "SCONJ") or tree.lower(first - 1) in _SPEECH
        ends = _is_break(tree, stop) or _is_break(tree, stop - 1)
        return starts and ends and tree.lower(head) not in _SPEECH

    choices = [
        f"{tree.slice(tree.subtree(subject)).rstrip(', ')} {predicate}"
        for subject, head, predicate in clauses(tree)
        if is_asserted(head) and is_whole(subject, head) and tree.tag(subject) != "PRON"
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
        helpers = {tree.lower(word) for word in tree.children(head) if tree.tag(word) == "AUX"}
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
    text = re.sub(r'[,.] ?"$', '"', text)
    return text[:1].upper() + text[1:] + "."
