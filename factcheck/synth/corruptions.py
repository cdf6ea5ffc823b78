"""Mistakes that cost no model: FactCC's swaps, and splices like those of a real summariser.

Each takes a true claim and the source sentences around its support. It returns None where it
does not apply.
"""

import random
import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from factcheck.records import Span
from factcheck.syntax.vocabulary import FUNCTION_WORDS, WEEKDAYS
from factcheck.synth.rewrites import NEGATIONS, NUMBER_WORDS, clauses, tidy
from factcheck.synth.tree import Run, Tree


class Mistake(NamedTuple):
    text: str
    spans: list[Span]


Corruption = Callable[[Tree, Sequence[Tree], random.Random], Mistake | None]

_WEEKDAYS = [day.lower() for day in WEEKDAYS]
_MONTHS = "january february april june july august september october november december".split()
_PERIODS = ("hours days weeks months years".split(), "hour week month year".split())
_SERIES = (
    *(_WEEKDAYS, _MONTHS, *_PERIODS, NUMBER_WORDS, "first second third fourth fifth".split()),
    *(["thousand", "million", "billion"], "dozens hundreds thousands millions".split()),
)
_PRONOUNS = {"he": "she", "she": "he", "his": "her", "him": "her", "her": "his"}
_OPPOSITE_PAIRS = """
    before/after more/less rose/fell won/lost win/lose increase/decrease increased/decreased
    higher/lower highest/lowest largest/smallest best/worst north/south east/west first/last
    northern/southern eastern/western opened/closed bought/sold buy/sell accepted/rejected
    admitted/denied confirmed/denied guilty/innocent convicted/acquitted killed/injured dead/alive
    support/oppose supports/opposes allowed/banned legal/illegal older/younger oldest/youngest
    early/late above/below inside/outside began/ended arrived/left agreed/refused
    father/son mother/daughter husband/brother wife/sister man/woman men/women boy/girl up/down
    victory/defeat profit/loss public/private many/few strong/weak arrested/released good/bad
"""
_OPPOSITES = {
    pair.split("/")[side]: pair.split("/")[1 - side]
    for pair in _OPPOSITE_PAIRS.split()
    for side in (0, 1)
}
_PLACE_RELATIONS = (":in", ":at", ":near", ":from", ":across")


def swap_entity(claim: Tree, context: Sequence[Tree], rng: random.Random) -> Mistake | None:
    return _swap_nouns(claim, context, rng, "PROPN")


def swap_noun(claim: Tree, context: Sequence[Tree], rng: random.Random) -> Mistake | None:
    return _swap_nouns(claim, context, rng, "NOUN")


def swap_number(claim: Tree, context: Sequence[Tree], rng: random.Random) -> Mistake | None:
    """Another number from nearby, a near miss, or another day, month or unit."""
    nearby = [word["text"] for tree in context for word in tree.words if word["text"].isdigit()]
    choices: list[tuple[int, str]] = []
    for number, word in enumerate(claim.words):
        text = word["text"]
        others = [other for series in _SERIES if text.lower() in series for other in series]
        if digits := re.match(r"[1-9]\d*(?=[\d,.]*$)", text):
            value = int(digits[0])
            near = [value + rng.choice((-2, -1, 1, 2, 3, 10)), value * rng.choice((2, 3, 10))]
            near = near[:1] if 1800 < value < 2100 else near
            others = [f"{other}{text[digits.end() :]}" for other in near if other > 0]
            others += [other for other in nearby if abs(len(other) - len(text)) <= 1]
        # "More than 50" makes "more than 40" true.
        is_bound = re.search(
            r"\b(than|least|over|about|nearly|around|to) .?$", claim.before(number)
        )
        if (others := [other for other in others if other != text.lower()]) and not is_bound:
            choices.append((number, _cased_like(text, rng.choice(others))))
    return _one_word(claim, choices, rng)


def swap_pronoun(claim: Tree, context: Sequence[Tree], rng: random.Random) -> Mistake | None:
    known = {word["text"].lower() for tree in context for word in tree.words}
    return _from_table(claim, {old: new for old, new in _PRONOUNS.items() if old in known}, rng)


def swap_opposite(claim: Tree, _context: Sequence[Tree], rng: random.Random) -> Mistake | None:
    return _from_table(claim, _OPPOSITES, rng)


def negate(claim: Tree, _context: Sequence[Tree], rng: random.Random) -> Mistake | None:
    """Drop a negation, or else add one to the main verb."""
    for number in range(1, len(claim.words) - 1):
        if claim.lower(number) in NEGATIONS:
            if claim.lower(number - 1) in ("ca", "wo"):
                return None
            before = claim.before(number).rstrip() + " "
            return _mistake(before, claim.words[number + 1]["text"], claim.after(number + 1))
    roots = [number for number in range(len(claim.words)) if claim.relation(number) == "root"]
    helpers = [word for word in claim.children(roots[0]) if claim.tag(word) == "AUX"]
    if helpers:
        helper = helpers[0]
        return _replace(claim, (helper, helper + 1), f"{claim.words[helper]['text']} not")
    if claim.tag(roots[0]) == "VERB" and rng.random() < 0.5:
        return _replace(claim, (roots[0], roots[0] + 1), f"never {claim.lower(roots[0])}")
    return None


def swap_roles(claim: Tree, _context: Sequence[Tree], rng: random.Random) -> Mistake | None:
    """Two names change places."""
    names = [run for run, _ in _noun_phrases(claim, "PROPN")]
    pairs = [(one, other) for one in names for other in names if one[1] < other[0]]
    if not pairs:
        return None
    one, other = rng.choice(pairs)
    first = _mistake(claim.before(one[0]), claim.slice(other), "")
    between = claim.whole[claim.words[one[1] - 1]["end"] : claim.words[other[0]]["start"]]
    second = _mistake(first.text + between, claim.slice(one), claim.after(other[1] - 1))
    return Mistake(second.text, first.spans + second.spans)


def splice(claim: Tree, context: Sequence[Tree], rng: random.Random) -> Mistake | None:
    """Another clause's subject on the claim's predicate."""
    donors = [
        (tree.slice(tree.noun_phrase(subject)), tree.tag(subject))
        for tree in (claim, *context)
        for subject, _, _ in clauses(tree)
    ]
    choices = [
        (donor, predicate)
        for subject, _, predicate in clauses(claim)
        for donor, tag in donors
        # A pronoun or a description may well be the same person as a name.
        if tag == claim.tag(subject) != "PRON"
        and not _share_words(donor, f"{claim.slice(claim.subtree(subject))} {predicate}")
    ]
    if not choices:
        return None
    donor, predicate = rng.choice(choices)
    text = tidy(f"{donor} {predicate}")
    return (
        Mistake(text, [Span(start=0, end=len(donor))]) if text[1:].startswith(donor[1:]) else None
    )


CORRUPTIONS: dict[str, Corruption] = {
    "entity": swap_entity,
    "noun": swap_noun,
    "number": swap_number,
    "pronoun": swap_pronoun,
    "opposite": swap_opposite,
    "negation": negate,
    "roles": swap_roles,
    "splice": splice,
}


def _noun_phrases(tree: Tree, tag: str) -> Iterator[tuple[Run, bool]]:
    """The arguments headed by `tag`, and whether each is a place. A list could take any order."""
    for word in sorted(tree.arc_to):
        relation, run = tree.relation(word), tree.noun_phrase(word)
        if (
            tree.tag(word) == tag
            and relation.startswith(("nsubj", "obj", "obl", "nmod"))
            and relation not in ("nmod:desc", "nmod:poss", "nmod:unmarked", "obl:unmarked")
            and not tree.is_coordinated(word)
            and not any(other["tag"] in ("ADP", "PUNCT") for other in tree.words[slice(*run)])
            and not any(tree.lower(word) in series for series in _SERIES)
        ):
            yield run, relation.endswith(_PLACE_RELATIONS)


def _swap_nouns(
    claim: Tree, context: Sequence[Tree], rng: random.Random, tag: str
) -> Mistake | None:
    donors = [
        (tree.slice(run), is_place)
        for tree in context
        for run, is_place in _noun_phrases(tree, tag)
        if not _share_words(tree.slice(run), claim.text)
    ]
    choices = [
        (run, donor)
        for run, is_place in _noun_phrases(claim, tag)
        for donor, donor_is_place in donors
        if is_place == donor_is_place
    ]
    if not choices:
        return None
    run, donor = rng.choice(choices)
    if tag == "NOUN" or run[0] == 0:
        donor = (donor[0].upper() if run[0] == 0 else donor[0].lower()) + donor[1:]
    return _replace(claim, run, donor)


def _from_table(claim: Tree, table: dict[str, str], rng: random.Random) -> Mistake | None:
    choices = [
        (number, _cased_like(word["text"], table[claim.lower(number)]))
        for number, word in enumerate(claim.words)
        if claim.lower(number) in table
    ]
    return _one_word(claim, choices, rng)


def _one_word(claim: Tree, choices: list[tuple[int, str]], rng: random.Random) -> Mistake | None:
    if not choices:
        return None
    word, text = rng.choice(choices)
    return _replace(claim, (word, word + 1), text)


def _replace(claim: Tree, run: Run, text: str) -> Mistake:
    return _mistake(claim.before(run[0]), text, claim.after(run[1] - 1))


def _mistake(before: str, wrong: str, after: str) -> Mistake:
    return Mistake(before + wrong + after, [Span(start=len(before), end=len(before) + len(wrong))])


def _cased_like(model: str, text: str) -> str:
    return text.capitalize() if model[0].isupper() else text


def _share_words(one: str, other: str) -> bool:
    ones, others = (set(re.findall(r"\w+", text.lower())) for text in (one, other))
    return not (ones & others) <= FUNCTION_WORDS
