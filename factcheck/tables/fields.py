"""Judge claims that name a field: "12 assists", "no Wi-Fi". They need no rule in a profile."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass
from itertools import product
from typing import Any

from factcheck.syntax.vocabulary import FUNCTION_WORDS
from factcheck.tables.entities import Table
from factcheck.tables.expressions import as_number
from factcheck.tables.facts import Fact, spaced
from factcheck.tables.findings import Finding, Ledger, compare
from factcheck.tables.profile import Profile, whole_words
from factcheck.tables.prose import Subject
from factcheck.tables.stance import is_bound, is_own_count, stance
from factcheck.tables.tokens import NUMBER, tokenize

_TRUTHS = {"yes": True, "true": True, "no": False, "false": False}
_YEAR = re.compile(r"(?:19|20)\d\d")


@dataclass(frozen=True)
class Phrasing:
    """Words, and the fields that they could mean: "stars" may be a shop's or a review's.

    `named` is None for words that are only the end of a key.
    """

    fields: list[str]
    counted: list[re.Pattern[str]]
    named: re.Pattern[str] | None


def phrasings(table: Table, profile: Profile) -> list[Phrasing]:
    """By the profile's words for a field, or else by its whole key, and then by its last word."""
    keyed = {} if profile.complete else table.whole.fields
    keys = {name: _key_words(facts[0]) for name, facts in keyed.items()}
    # "Restaurants" says nothing in RestaurantsTakeOut, if other keys begin with it too.
    openers = Counter(words[0] for words in keys.values() if len(words) > 1)
    meanings: dict[str, list[str]] = defaultdict(list)
    for name, pattern in profile.fields.items():
        meanings[pattern].append(name)
    own = {name: words for name, words in keys.items() if name not in profile.fields}
    for name, words in own.items():
        is_shared = len(words) > 1 and openers[words[0]] > 1
        meanings[_pattern(words[1:] if is_shared else words)].append(name)
    whole_names = set(meanings)
    for name, words in own.items():
        if name not in meanings[last := _pattern(words[-1:])]:
            meanings[last].append(name)
    return [
        Phrasing(names, _counted(words), whole_words(words) if words in whole_names else None)
        for words, names in meanings.items()
        if words
    ]


def judge_counts(ledger: Ledger, phrasing: Phrasing) -> None:
    passage = ledger.passage
    for match in (one for pattern in phrasing.counted for one in pattern.finditer(passage.line)):
        places, said = passage.places(match, "number"), match["number"]
        subject = ledger.subject(places[0])
        values, facts = _values(ledger, subject, phrasing.fields)
        before, after = passage.clause(match.start("number"))
        is_text = any(isinstance(value, str | bool) for value in values)
        if places[0] in ledger.taken or not facts or is_text or is_bound(before):
            continue
        if len(subject.entities) > 1 and None not in values:
            values = [*values, sum(values)]
        number = "1" if said in ("a", "an") else said
        finding = compare(number, values, facts, places, passage.places(match)).owned(subject)
        if ledger.calculator.profile.complete:
            is_doubtful = not subject.sure or _is_part_of_a_group(number, finding, subject)
            ledger.add([finding.softened() if is_doubtful else finding])
        # The trained checker is left all that is not plainly one record's count.
        elif subject.sure and said == number and is_own_count(before, after):
            is_clear = len(facts) == 1 if finding.holds else not _YEAR.fullmatch(said)
            ledger.add([finding] if is_clear else [])
            ledger.taken.update(finding.context)


def judge_truths(ledger: Ledger, phrasing: Phrasing, prose: str) -> None:
    """`prose` is the data's own text, which may say what an empty field does not."""
    passage = ledger.passage
    for match in phrasing.named.finditer(passage.line) if phrasing.named else ():
        places = passage.places(match)
        subject = ledger.subject(places[0])
        values, facts = _values(ledger, subject, phrasing.fields)
        if len(facts) != 1 or not subject.sure or not ledger.taken.isdisjoint(places):
            continue
        actual = _TRUTHS.get(str(values[0]).lower())
        if actual is None and (values[0] is not None or match.re.search(prose)):
            continue
        before, rest = passage.clause(match.start())
        said = stance(before, rest[len(match[0]) + 1 :])
        holds = None if actual is None and said is not None else said == actual
        ledger.add([Finding(places, places, holds, facts)])


def _values(ledger: Ledger, subject: Subject, names: list[str]) -> tuple[list[Any], list[Fact]]:
    values, facts, calculator = [], [], ledger.calculator
    for entity, name in product(subject.entities, names):
        if name in entity.fields:
            values += [calculator.plain(fact.value) for fact in entity.fields[name]]
            facts += entity.fields[name]
        elif name in calculator.profile.derived:
            value, read = calculator.work_out(name, entity)
            values.append(value)
            facts += read
    return values, facts


def _is_part_of_a_group(said: str, finding: Finding, subject: Subject) -> bool:
    """A count far from a group's total is more likely of a part, or of one member."""
    total = float(finding.correction or 0)
    return subject.entities[0].is_group and not 0.7 * total < as_number(said) < 1.4 * total


def _counted(words: str) -> list[re.Pattern[str]]:
    """As in "12 assists" and "an assist", or in "a price of $12"."""
    number = rf"{NUMBER}|an?(?= (?:{words})(?<!s)(?!\S))"
    scaled = r"(?! (?:k|m|bn|thousand|million|billion|percent|-|to)(?!\S))"
    return [
        whole_words(rf"(?P<number>{number}) (?:total )?(?:{words})"),
        whole_words(rf"(?:{words}) (?:of|is|was|:) (?:\$ )?(?P<number>{NUMBER}){scaled}"),
    ]


def _key_words(fact: Fact) -> list[str]:
    key = next((step for step in reversed(fact.path) if isinstance(step, str)), "")
    key = key if fact.type.endswith(key) else fact.type
    words = [token.form for token in tokenize(spaced(key))]
    return words[1:] if words[:1] in (["is"], ["has"]) else words


def _pattern(words: list[str]) -> str:
    if set(words) <= FUNCTION_WORDS or len("".join(words)) < 3:
        return ""
    return " ?".join(map(re.escape, [*words[:-1], words[-1].removesuffix("s")])) + "s?"
