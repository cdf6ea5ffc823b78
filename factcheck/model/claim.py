"""A summary sentence as the network reads it: clean text, with its phrases and links located."""

from dataclasses import dataclass

from factcheck.records import Grouping, Link, Phrase, Sentence, Span, Texts, Units
from factcheck.syntax.claims import makes_claim, needs_question
from factcheck.syntax.markup import plain_typography, without_markup
from factcheck.syntax.phrases import has_letters
from factcheck.syntax.sentences import split_sentences
from factcheck.syntax.vocabulary import ATTACH_LEFT, ATTACH_RIGHT


@dataclass(frozen=True)
class Claim:
    """`words` gives each of the sentence's words its place in `text`.

    `phrases` leaves out punctuation, and `links` indexes what is left.
    """

    text: str
    words: list[Span]
    phrases: list[Phrase]
    links: list[Link]
    sentence: Sentence
    grouping: Grouping

    def judged_phrases(self, units: Units) -> list[Phrase]:
        """A model of arcs judges single words only in a sentence that has no arc."""
        return [] if units == "arc" and self.links else self.phrases


def find_claims(texts: Texts, sentences: list[Sentence], groupings: list[Grouping]) -> list[Claim]:
    plain = without_markup(texts.summary)
    claims: list[Claim] = []
    for sentence, grouping in zip(sentences, groupings, strict=True):
        if makes_claim(texts.summary, sentence):
            answers = not claims and texts.question and needs_question(texts.summary, sentence)
            context = _question_proper(texts.question or "") if answers else ""
            claims.append(_claim(plain, context, sentence, grouping))
    return claims


def _question_proper(question: str) -> str:
    """Of a long prompt, the last sentence that asks something."""
    parts = [plain_typography(question[start:end]) for start, end in split_sentences(question)]
    asking = [part for part in parts if "?" in part] or parts
    return " ".join(asking[-1].split()) if asking else ""


def _claim(plain: str, context: str, sentence: Sentence, grouping: Grouping) -> Claim:
    text, reached = context, -1
    words = []
    for word in sentence["words"]:
        spelling = plain[word["start"] : word["end"]]
        attached = spelling.lower() in ATTACH_LEFT or text.endswith(ATTACH_RIGHT)
        if text and word["start"] > reached and not attached:
            text += " "
        words.append(Span(start=len(text), end=len(text) + len(spelling)))
        text += spelling
        reached = word["end"]
    kept = [
        number for number, phrase in enumerate(grouping["phrases"]) if has_letters(phrase["text"])
    ]
    place = {number: position for position, number in enumerate(kept)}
    links: list[Link] = [
        {**link, "head": place[link["head"]], "dependent": place[link["dependent"]]}
        for link in grouping["links"]
        if link["head"] in place and link["dependent"] in place
    ]
    phrases = [grouping["phrases"][number] for number in kept]
    return Claim(text, words, phrases, links, sentence, grouping)
