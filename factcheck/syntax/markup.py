"""Hide what is layout rather than language. Every function here keeps offsets as they are."""

import re

_TYPOGRAPHY = dict(zip("‘’“”‑\ufeff\u200b", "''\"\"-  ", strict=True))
_ODD_SPACE = re.compile(r"[^\S\n ]|[\x00-\x08\x0e-\x1f\x7f\ud800-\udfff]")
# Terminal colours, and the HTML that scraping leaves behind.
_STYLING = re.compile(r"\x1b\[[\d;]{0,20}m|</?(?:b|i|u|em|strong|p|br|li|ul|ol) ?/?>|&nbsp;")
_TREEBANK_BRACKET = re.compile(r"-([lr])[rs]b-", re.IGNORECASE)
_LIST_NUMBER = re.compile(r"^[ *#]*+(\d{1,2})[.)](?= +\S)", re.MULTILINE)
_LAYOUT = re.compile(
    r"""
    ^\ *+(?:[-*+•]|\#{1,6}|>)(?=\ )                              # bullets, headings, quotations
    | ^\ *+```[a-z]*+\ *+$                                       # a code fence
    | (?<![\w*])\*{1,3}(?=[^\s*]) | (?<=[^\s*])\*{1,3}(?![\w*])  # emphasis
    """,
    re.VERBOSE | re.MULTILINE,
)
_REFERENCE = re.compile(
    r"""
    \(sources?:\ [^()\n]{1,80}\) | \[sources?:\ [^\[\]\n]{1,80}\]
    | [\[(](?:source|passage|doc|document|context|cite|citation|ref)s?[\ _:#]*+
      \d{1,3}(?:,\ ?\d{1,3})*+[\])]
    | 【\d[^】\n]{0,40}】 | \[\d[\d:]{0,6}†[^\]\n]{0,40}\]
    | \(\[[\w.-]{1,60}\.[a-z]{2,6}\]\(https?://[^\s)]{1,500}\)\)  # ([example.com](https://…))
    | \((?<=\]\()https?://[^\s)]{1,500}\)                         # the target of a link
    """,
    re.VERBOSE | re.IGNORECASE,
)
_MARK = re.compile(r"\[\^?(\d{1,2})(?: ?[-,] ?\d{1,2})*+\]")
_BEFORE_MARK = re.compile(r"(?:[.,;!?\]]|[.!?] |\b(?:according to|see) )$", re.IGNORECASE)
_BEFORE_VALUE = re.compile(
    r"(?:\b(?:is|are|was|were|be|of|to|in|as|at|by|than|equals|returns)|[=:]) $", re.IGNORECASE
)
_CLAUSE_END = re.compile(r" *+(?:[^\w ]|$|(?:and|but|or|while|which)\b)", re.IGNORECASE)
# An answer that cites just once does not cite its fortieth passage.
_HIGHEST_LONE_MARK = 20
_SOURCE_LINE = re.compile(
    r"^ *+(?:sources?|references?|citations?):(?:[ ,;]|\[\d{1,2}\]|https?://\S++)++\.?$",
    re.IGNORECASE | re.MULTILINE,
)
# Only after the last sentence: "the essay (500 words) won" is a claim.
_WORD_COUNT = re.compile(
    r"""(?:^|(?<=[.!?"]\ ))\ *+
    (?: [(\[]?(?:total\ )?word\ count\ *+:\ *+(?:about\ |~)?\d{1,4}(?:\ words)?[)\]]?
      | [(\[](?:about\ |approx\.\ |approximately\ |exactly\ |total:\ |~)?\d{1,4}\ words[)\]]
    )\.?(?=\s*+\Z)""",
    re.VERBOSE | re.MULTILINE | re.IGNORECASE,
)


def plain_typography(text: str) -> str:
    """Plain quotes, spaces and brackets, as in the text that the models learned from."""
    return "\n".join(map(_plain_line, text.split("\n")))


def _plain_line(line: str) -> str:
    """The patterns are slow, so one odd character must not put a whole text through them."""
    if not line.isascii():
        # Much faster than str.translate.
        for fancy, plain in _TYPOGRAPHY.items():
            line = line.replace(fancy, plain)
    if "<" in line or "&" in line or "\x1b" in line:
        line = _STYLING.sub(_blank, line)
    if not line.isprintable():
        line = _ODD_SPACE.sub(" ", line)
    return _TREEBANK_BRACKET.sub(_bracket, line)


def _bracket(found: re.Match[str]) -> str:
    return "(    " if found[1] in "lL" else ")    "


def without_markup(text: str) -> str:
    """Put spaces in place of list markers, emphasis, citation marks and a closing word count."""
    text = _LAYOUT.sub(_blank, _without_list_numbers(plain_typography(text)))
    text = _without_citations(text)
    return _WORD_COUNT.sub(_blank, text) if "word" in text.lower() else text


def _without_citations(text: str) -> str:
    marks = [int(number) for number in _MARK.findall(text)]
    is_lone = len(marks) == 1 and marks[0] > _HIGHEST_LONE_MARK
    text = _SOURCE_LINE.sub(_blank, text)
    text = _MARK.sub(lambda mark: _blank(mark) if _cites(mark, is_lone) else mark[0], text)
    return _REFERENCE.sub(_blank, text)


def _cites(mark: re.Match[str], is_lone: bool) -> bool:
    """[1], [^2] and [1, 3] after a whole clause, but not "it is [1, 3]" or "won [4] games"."""
    before = mark.string[max(0, mark.start() - 16) : mark.start()]
    if "^" in mark[0] or _BEFORE_MARK.search(before):
        return True
    ends_clause = _CLAUSE_END.match(mark.string, mark.end())
    return bool(ends_clause) and not is_lone and not _BEFORE_VALUE.search(before)


def _blank(found: re.Match[str]) -> str:
    return " " * len(found[0])


def _without_list_numbers(text: str) -> str:
    """A number that breaks the count is kept: it may be a fact that begins a wrapped line."""
    counted = {0}

    def hide(found: re.Match[str]) -> str:
        if int(found[1]) - 1 not in counted:
            return found[0]
        counted.add(int(found[1]))
        return _blank(found)

    return _LIST_NUMBER.sub(hide, text)
