"""Tell claims from text that makes none: lead-ins, headings, refusals and sign-offs.

Whatever these rules pass over goes unchecked, so each is narrow.
"""

import re

from factcheck.records import Sentence
from factcheck.syntax.markup import without_markup
from factcheck.syntax.phrases import has_letters
from factcheck.syntax.vocabulary import word_set

_CHAT_OPENERS = word_set("absolutely certainly here let ok okay please sure")
_CHAT_MARKERS = word_set("apologise apologize hope sorry summarise summarize summary takeaways")
_CHAT_FILLERS = word_set("""
    a about above am an and answer any anything are article as based below brief but can concise
    conclusion context d detail details document dr else following for from further given have help
    helpful helps highlights i if in information is it key know less like m main me more my need
    news of on or overview passage passages points provided question questions quick requested s
    short source text that the this tl tldr to with would you your
""")
_CHAT_WORDS = _CHAT_OPENERS | _CHAT_MARKERS | _CHAT_FILLERS
_LENGTH = re.compile(
    r"\b(?:(?:in|within|under) )?\d+[- ](?:word|sentence|bullet(?: point)?|key point|main point)s?"
)
_THE_SOURCE = r"(?:(?:given|provided|above)\ )?(?:context|passage|article|text|document|source)s?"
_PREAMBLE = rf"""
    (?:(?: (?:i'm\ |i\ am\ )?sorry | i\ apologi[sz]e | unfortunately | sure | certainly | but | so
         | as\ an\ ai(?:\ language\ model)? | based\ on\ the\ {_THE_SOURCE}(?:\ provided)?
    )[,!]?\ )*
"""
_LEAD_IN = re.compile(
    rf"""{_PREAMBLE} (?:here(?:\ is|'s|\ are)|below\ (?:is|are))\ (?:[a-z-]+\ ){{0,4}}
    (?:summary|overview|points|takeaways|highlights|answer)\b
    (?!.*\b(?:how|why|that|which|who)\b)\D*:
    """,
    re.VERBOSE,
)
_REFUSAL_OR_OFFER = re.compile(
    rf"""{_PREAMBLE}
    (?: (?:i\ (?:cannot|can't|can\ not|could\ not|couldn't)|(?:i'm|i\ am)\ (?:unable|not\ able)\ to)
          \ (?:answer|find|determine|provide|say|tell|summari[sz]e|help)
      | unable\ to\ answer
      | i\ (?:do\ not|don't)\ (?:know|have\ (?:enough|any|the|that|sufficient)\ information)
      | (?:the|this|these)\ {_THE_SOURCE}\ (?:provided\ )?(?:does|do)(?:\ not|n't)
          \ (?:say|mention|state|specify
             |(?:contain|provide|include)\ (?:\w+\ ){{0,2}}(?:information|details|answer))
      | there\ is\ (?:no|not\ enough)\ information\ (?:about|on|in|regarding|provided|to)
      | (?:would|do)\ you\ (?:like|want)\ (?:me|more) | (?:please\ )?let\ me\ know\ if\ you
    )\b
    """,
    re.VERBOSE,
)
# What follows one of these may be a claim again: "I cannot say when, but Tom opened it".
_NEW_CLAUSE = re.compile(
    r"(?:[;:—,]| - |\b(?:and|but|however|although|though|because|since|that(?= \w+ ))\b) ?"
)
_HEADING = re.compile(r" *(?:#{1,6} [^:]*:?|\*\*[^*:]+:?\*\*:?|[^.:]+:)\s*")
# The tagger misses verbs in Title Case, so a longer heading is checked in any case.
_HEADING_WORDS = 4
_YES_OR_NO = re.compile(
    r"""\W*(?:yes|no|sure|certainly|absolutely|of\ course)\b
    (?:,\ (?:it|he|she|they|there|we|i)\ (?:is|are|was|were|do|does|did|has|have|can|will)
       (?:n['’]t|\ ?not)?\b)?""",
    re.IGNORECASE | re.VERBOSE,
)


def is_chat(text: str) -> bool:
    """Whether `text` only talks about the answer: "Sure! Here is a summary in 50 words:"."""
    words = re.findall(r"[^\W_]+", _LENGTH.sub("", text.lower().replace("of course", "sure")))
    return _CHAT_WORDS.issuperset(words) and (
        text.rstrip().endswith(":")
        or not _CHAT_OPENERS.isdisjoint(words[:1])
        or not _CHAT_MARKERS.isdisjoint(words)
    )


def makes_claim(summary: str, sentence: Sentence) -> bool:
    text = " ".join(without_markup(summary[sentence["start"] : sentence["end"]]).lower().split())
    if not has_letters(text):
        return False
    if _YES_OR_NO.match(text) and is_bare_answer(summary):
        return True
    return not (
        is_chat(text)
        or _LEAD_IN.fullmatch(_LENGTH.sub("", text))
        or _is_refusal(text)
        or _is_heading(summary, sentence)
    )


def needs_question(summary: str, sentence: Sentence) -> bool:
    """Whether the sentence leans on the question, as "Yes." and "In 2014." do."""
    opens_answer = _YES_OR_NO.match(summary[sentence["start"] : sentence["end"]])
    return bool(opens_answer) or not any(arc["relation"][1:5] == "subj" for arc in sentence["arcs"])


def is_bare_answer(summary: str) -> bool:
    """Whether the summary says yes or no, and at most some pleasantries."""
    answer = _YES_OR_NO.match(summary)
    if not answer:
        return False
    rest = summary[answer.end() :]
    return not has_letters(rest) or is_chat(rest)


def _is_refusal(text: str) -> bool:
    refusal = _REFUSAL_OR_OFFER.match(text)
    if not refusal:
        return False
    clause = _NEW_CLAUSE.search(text, refusal.end())
    rest = text[clause.end() :] if clause else ""
    return is_chat(f"sorry {rest}") or _is_refusal(rest)


def _is_heading(summary: str, sentence: Sentence) -> bool:
    """A short title on its own line, above more text. With a verb or a number it is a claim."""
    tags = [word["tag"] for word in sentence["words"] if has_letters(word["text"])]
    if len(tags) > _HEADING_WORDS or not {"VERB", "AUX", "NUM"}.isdisjoint(tags):
        return False
    # "Owner dead" says something, though it has no verb.
    if len(tags) > 1 and tags[-1] not in ("NOUN", "PROPN"):
        return False
    line_end = summary.find("\n", sentence["end"])
    if line_end < 0 or not summary[line_end:].strip():
        return False
    line = summary[summary.rfind("\n", 0, sentence["start"]) + 1 : line_end]
    return _HEADING.fullmatch(line) is not None
