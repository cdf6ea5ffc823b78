"""A parsed sentence that can be cut and spliced."""

from dataclasses import dataclass
from functools import cached_property

from factcheck.records import Arc, Sentence, Word
from factcheck.syntax.parser import Parser

# A run of words: the first, and the one after the last.
Run = tuple[int, int]

_NOUN_MODIFIERS = frozenset({"det", "amod", "compound", "nummod", "nmod:poss", "nmod:desc", "flat"})


@dataclass(frozen=True)
class Tree:
    """`sentence` has its offsets in `whole`."""

    whole: str
    sentence: Sentence

    @property
    def words(self) -> list[Word]:
        return self.sentence["words"]

    @property
    def text(self) -> str:
        return self.whole[self.sentence["start"] : self.sentence["end"]]

    @cached_property
    def arc_to(self) -> dict[int, Arc]:
        """Each word's basic arc, which is listed before any shared one."""
        return {arc["dependent"]: arc for arc in reversed(self.sentence["arcs"])}

    def relation(self, word: int) -> str:
        return self.arc_to[word]["relation"] if word in self.arc_to else "root"

    def tag(self, word: int) -> str:
        """Past either end, as if there were punctuation."""
        return self.words[word]["tag"] if 0 <= word < len(self.words) else "PUNCT"

    def lower(self, word: int) -> str:
        return self.words[word]["text"].lower() if 0 <= word < len(self.words) else ""

    def children(self, word: int) -> list[int]:
        return sorted(child for child, arc in self.arc_to.items() if arc["head"] == word)

    def subtree(self, word: int) -> Run:
        runs = [(word, word + 1), *map(self.subtree, self.children(word))]
        return min(first for first, _ in runs), max(stop for _, stop in runs)

    def noun_phrase(self, noun: int) -> Run:
        """A noun with its determiner and modifiers, but no clause or preposition."""
        kept = [child for child in self.children(noun) if self.relation(child) in _NOUN_MODIFIERS]
        runs = [(noun, noun + 1), *map(self.subtree, kept)]
        return min(first for first, _ in runs), max(stop for _, stop in runs)

    def is_coordinated(self, word: int) -> bool:
        related = (word, *self.children(word))
        return any(self.relation(other).startswith(("conj", "appos")) for other in related)

    def slice(self, run: Run) -> str:
        return self.whole[self.words[run[0]]["start"] : self.words[run[1] - 1]["end"]]

    def before(self, word: int) -> str:
        return self.whole[self.sentence["start"] : self.words[word]["start"]]

    def after(self, word: int) -> str:
        return self.whole[self.words[word]["end"] : self.sentence["end"]]


def parse_trees(parser: Parser, texts: list[str]) -> dict[str, Tree]:
    """The trees of those texts that are one sentence."""
    parses = zip(texts, parser.parse(texts), strict=True)
    return {text: Tree(text, sentences[0]) for text, sentences in parses if len(sentences) == 1}
