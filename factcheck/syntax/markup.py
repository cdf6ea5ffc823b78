"""Hide what is layout rather than language. Every function here keeps offsets as they are."""

import re

_TYPOGRAPHY = str.maketrans("‘’“”‑\ufeff\u200b", "''\"\"-  ")
_ODD_SPACE = re.compile(r"[^\S\n ]|[\x00-\x08\x0e-\x1f\x7f\ud800-\udfff]")
# Terminal colours, and the HTML that scraping leaves behind.
_STYLING = re.compile(r"\x1b\[[\d;]{0,20}m|</?(?:b|i|u|em|strong|p|br|li|ul|ol) ?/?>|&nbsp;")
_TREEBANK_BRACKET = re.compile(r"-([lr])[rs]b-", re.IGNORECASE)
_LIST_NUMBER = re.compile(r"^[ *#]*+(\d{1,2})[.)](?= +\S)", re.MULTILINE)
_CITATION = r"\[\^?\d{1,2}(?:\ ?[-,]\ ?\d{1,2})*+\]"
_MARKUP = re.compile(
    r"""
    ^\ *+(?:[-*+•]|\#{1,6}|>)(?=\ )                        # bullets, headings, quotations
    | (?<![\w*])\*{1,3}(?=[^\s*]) | (?<=[^\s*])\*{1,3}(?![\w*])  # emphasis
    # [1], [^2] and [1, 3] after a whole clause, but not "it is [1, 3]" or "scored [45] points"
    | (?<!\b(?:is|of|to|in|as|be)\ )(?<!\b(?:was|are)\ )(?<!\bwere\ )(?<!\bequals\ )
      (?<!\breturns\ )(?<![=:]\ ) {_CITATION} (?=\ *+(?:[^\w\ ]|$|(?:and|but|or|while|which)\b))
    | (?:(?<=[.,;!?\]])|(?<=[.!?]\ )) {_CITATION}
    | \(sources?:\ [^()\n]{1,80}\)
    | [\[(](?:source|passage|doc|document|context)s?[\ _:#]*+\d{1,3}(?:,\ ?\d{1,3})*+[\])]
    | 【\d[^】\n]{0,40}】
    | (?<=\])\(https?://[^\s)]{1,500}\)                    # the target of a link
    """.replace("{_CITATION}", _CITATION),
    re.VERBOSE | re.MULTILINE | re.IGNORECASE,
)


def plain_typography(text: str) -> str:
    """Plain quotes, spaces and brackets, as in the text that the models learned from."""
    text = _ODD_SPACE.sub(" ", _STYLING.sub(_blank, text).translate(_TYPOGRAPHY))
    return _TREEBANK_BRACKET.sub(lambda found: "(    " if found[1] in "lL" else ")    ", text)


def without_markup(text: str) -> str:
    """Put spaces in place of list markers, emphasis and citation marks."""
    return _MARKUP.sub(_blank, _without_list_numbers(plain_typography(text)))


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
