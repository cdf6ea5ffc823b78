"""Tell text that is not English. The models cannot read it, and might pass it.

Short English full of names looks foreign to any identifier, so names are left out, and doubt
counts for English.
"""

import re
import unicodedata
from collections.abc import Iterator
from itertools import islice
from typing import Any

from factcheck.syntax.vocabulary import FUNCTION_WORDS, word_set

# Common in English, and rare in other languages. One word in eight settles it with no model.
_ENGLISH = word_set("""
    about after and are been but could from had have his into it its not of said she should that the
    their there these they this those were what when where which while who with would you your
""")
# Nigerian Pidgin is mostly English words, and "zxx" is numbers and codes.
_READABLE = ("en", "pcm", "zxx")
# By how much, in log likelihood, a language must beat English, and more for each English word.
_MARGIN, _MARGIN_PER_WORD = 12, 4
# Fewer letters of another alphabet are a symbol or a name.
_OTHER_LETTERS = 8
_SAMPLES, _SAMPLE_CHARACTERS = 5, 200
# Of data, only so many values are looked at. Shorter ones are names, codes and labels.
_VALUES, _PROSE_BYTES = 100, 40

_WORD = re.compile(r"[^\W\d_]+")
_ASCII_LETTER = re.compile("[A-Za-z]")
_LINK = re.compile(r"https?://\S+|`[^`\n]*`")
_SENTENCE_END = re.compile(r"[.!?]\s|[\n。]")


def foreign_part(summary: str, source: Any) -> str | None:
    """The first sentence in another language. What it copies from the source is a name or quote."""
    if _is_other_script(summary):
        return summary
    suspects = [part for part in _SENTENCE_END.split(summary) if not _is_plain_english(part)]
    if not suspects:
        return None
    copied = {word for text in _texts(source) for word in _words(text.lower())}
    return next((one for one in suspects if _is_foreign(one, copied) and _is_foreign(one)), None)


def is_foreign_text(text: str) -> bool:
    """Whether most of it is, going by a few places from its start to its end."""
    count = min(_SAMPLES, len(text) // _SAMPLE_CHARACTERS) or 1
    starts = (len(text) * number // count for number in range(count))
    samples = (text[start : start + _SAMPLE_CHARACTERS] for start in starts)
    suspects = [one for one in samples if _is_other_script(one) or not _is_plain_english(one)]
    if 2 * len(suspects) <= count:
        return False
    return 2 * sum(_is_other_script(one) or _is_foreign(one) for one in suspects) > count


def is_foreign_data(data: Any) -> bool:
    """Whether it is mostly prose, and that is in another language."""
    texts = list(islice(_texts(data), _VALUES))
    prose = [text for text in texts if len(text.encode(errors="replace")) >= _PROSE_BYTES]
    is_prose = 2 * sum(map(len, prose)) > sum(map(len, texts))
    return is_prose and is_foreign_text("\n".join(prose))


def _is_plain_english(text: str) -> bool:
    words = _words(text.lower())
    return 8 * sum(word in _ENGLISH for word in words) >= len(words)


def _is_foreign(text: str, copied: set[str] | None = None) -> bool:
    """Of text that is not plain English."""
    words = _words(text.lower() if text.isupper() else text)
    # A short first word is more often an article than a name: "Der", "Les". "α" is a symbol.
    own = [
        word
        for place, word in enumerate(dict.fromkeys(words))
        if not word[0].isupper() or (not place and len(word) <= 3)
        if (word.isascii() or len(word) > 1)
        if not copied or word.lower() not in copied
    ]
    if _is_other_script(" ".join(own)) and sum(map(len, own)) >= _OTHER_LETTERS:
        return True
    margin = _MARGIN + _MARGIN_PER_WORD * sum(word in FUNCTION_WORDS for word in own)
    fewest = 2 if "".join(own).isascii() else 1
    if text.islower() or text.isupper():
        # Nothing tells the names here, and they look as foreign as words do.
        fewest, margin = 5, margin + _MARGIN_PER_WORD * (len(own) - 1)
    if len(own) < fewest:
        return False
    return _lead_over_english(" ".join(own)) > margin


def _lead_over_english(text: str) -> float:
    # Its model takes half a second to load, which plain English does not need.
    import py3langid  # type: ignore[import-untyped]

    text = text[:1000]
    if py3langid.classify(text)[0] in _READABLE:
        return 0
    scores = dict(py3langid.rank(text))
    return max(scores.values()) - max(scores[name] for name in _READABLE)


def _is_other_script(text: str) -> bool:
    if text.isascii() or 2 * len(_ASCII_LETTER.findall(text)) > len(text):
        return False
    letters = [letter for letter in unicodedata.normalize("NFKC", text) if letter.isalpha()]
    latin = sum("LATIN" in unicodedata.name(letter, "") for letter in letters)
    return latin < len(letters) / 2


def _words(text: str) -> list[str]:
    return _WORD.findall(unicodedata.normalize("NFKC", _LINK.sub(" ", text)))


def _texts(data: Any) -> Iterator[str]:
    if isinstance(data, str):
        yield data
    elif isinstance(data, dict | list):
        for value in data.values() if isinstance(data, dict) else data:
            yield from _texts(value)
