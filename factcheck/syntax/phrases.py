"""Algorithm 1 of the SumPhrase paper: group words into phrases, and merge their arcs' labels."""

from collections import defaultdict
from collections.abc import Iterable

from factcheck.records import ArcLabels, Grouping, Label, Link, Phrase, Sentence, Span, Units
from factcheck.syntax.arcs import is_ignored

# Table 5, and the names that newer treebanks give to parts of its relations.
_MERGING = frozenset(
    {"advmod", "amod", "aux", "compound", "det", "fixed", "flat", "goeswith", "nummod"}
    | {"reparandum", "nmod:poss", "nmod:tmod"}
    | {"aux:pass", "compound:prt", "det:predet", "nmod:unmarked", "nmod:desc"}
)
_PRIORITY: tuple[Label, ...] = ("inconsistent", "unlabeled", "consistent")


def group(sentence: Sentence, labels: ArcLabels | None = None, units: Units = "phrase") -> Grouping:
    """Phrases that partition the words, and the links between them; labelled if `labels` are.

    The other `units` are the two extremes: no words are merged, so links are arcs, or all are.
    """
    words, arcs = sentence["words"], sentence["arcs"]
    members = _merge_words(sentence, units)
    phrase_of = {word: number for number, phrase in enumerate(members) for word in phrase}
    # The arcs inside a phrase are filed under (phrase, phrase).
    arcs_between: dict[tuple[int, int], list[int]] = defaultdict(list)
    for number, arc in enumerate(arcs):
        if not is_ignored(arc, words):
            arcs_between[phrase_of[arc["head"]], phrase_of[arc["dependent"]]].append(number)
    phrases = [
        Phrase(words=phrase, text=" ".join(words[word]["text"] for word in phrase))
        for phrase in members
    ]
    links = [Link(head=head, dependent=other) for head, other in arcs_between if head != other]
    grouping = Grouping(phrases=phrases, links=links)
    if labels is None:
        return grouping

    def arc_labels(head: int, dependent: int) -> list[Label | None]:
        return [labels["arcs"][arc] for arc in arcs_between.get((head, dependent), ())]

    for number, phrase in enumerate(phrases):
        # Word labels give a one-word phrase the label that the paper leaves it without.
        own = [labels["words"][word] for word in phrase["words"]]
        phrase["label"] = strongest([*own, *arc_labels(number, number)])
    if units == "sentence":
        phrases[0]["label"] = labels["label"]
    for link in links:
        ends = (phrases[link["head"]]["label"], phrases[link["dependent"]]["label"])
        own_label = strongest(arc_labels(link["head"], link["dependent"]))
        link["label"] = "inconsistent" if "inconsistent" in ends else own_label
    grouping["label"] = labels["label"]
    grouping["corresponding"] = labels["corresponding"]
    if "kind" in labels:
        grouping["kind"] = labels["kind"]
    return grouping


def strongest(labels: Iterable[Label | None]) -> Label:
    present = set(labels)
    return next((label for label in _PRIORITY if label in present), "unlabeled")


def phrase_spans(sentence: Sentence, phrase: Phrase) -> list[Span]:
    """Where a phrase stands. Other words make gaps in it; the hyphens of "9-year-old" do not."""
    words = sentence["words"]
    spans: list[Span] = []
    previous = 0
    for index in phrase["words"]:
        if spans and not any(has_letters(word["text"]) for word in words[previous + 1 : index]):
            spans[-1]["end"] = words[index]["end"]
        else:
            spans.append(Span(start=words[index]["start"], end=words[index]["end"]))
        previous = index
    return spans


def has_letters(text: str) -> bool:
    """Whether there is a letter or a digit."""
    return any(map(str.isalnum, text))


def _merge_words(sentence: Sentence, units: Units) -> list[list[int]]:
    if units == "sentence":
        return [list(range(len(sentence["words"])))]
    merging = _MERGING if units == "phrase" else ()
    parent = {
        arc["dependent"]: arc["head"] for arc in sentence["arcs"] if arc["relation"] in merging
    }
    members: dict[int, list[int]] = defaultdict(list)
    for word in range(len(sentence["words"])):
        top = word
        while top in parent:
            top = parent[top]
        members[top].append(word)
    return list(members.values())
