"""Markdown's emphasis and list marks, which would otherwise be read as products, powers and minus signs."""

import re

from grader.language.lexicon import words
from grader.lexing.vocabulary import FUNCTIONS, LETTERS, OPERATOR_WORDS

_EMPHASIS = re.compile(r"(?<![\w)\]}*|!])(?<![\w)\]] )\*\*(?=\S)([^\n]{1,2000}?)(?<=\S)\*\*(?![A-Za-z0-9(*])")
_LOOSE_EMPHASIS = re.compile(r"(?<= )\*\*(?=\S)([^\n*]{1,2000})(?<=[^\s*])\*\*(?=[\s.,;:]|$)")
_ITALIC_WORDS = re.compile(r"(?<= )\*(?=\(?[A-Za-z]{3})([^\n*$]{1,200})(?<=[A-Za-z):])\*(?=[\s.,;:]|$)")
_HIGHLIGHT = re.compile(r"(?<![^\s(])==(?=[^\s=])([^\n]{1,2000}?)(?<=[^\s=])==(?![\w=$\\(])")
_ITALICS = re.compile(r"\A\s*(\*\*?|_)(?=\S)([^*]+)(?<=\S)\1\.?\s*\Z")
_LINE_MARK = re.compile(
    r"^[ \t]*(?:[-*+•] +(?=[$`*]|\\[(\[]|[A-Z][a-z]+:? [a-z$]|[\u3400-\u9fff])|[•*] +(?=[A-Za-z\\]|\d+ [a-z]{3})"
    r"|> +(?=\D)|>(?=[ \t]*$|\$|\\[(\[]))",
    re.M,
)
_RULE = re.compile(r"^[ \t]*-{3,}[ \t]*$", re.M)
_LIST_MARK = re.compile(r"^[ \t]*(?:-|\d{1,2}[.)]|\(\d{1,2}\)) +(?=\S)", re.M)
_DASH_BEFORE_WORD = re.compile(r"^[ \t]*- +(?=(?P<word>[A-Za-z]{3,}|[A-Z]{2}(?= [a-z]{3}))[ :])", re.M)
_FORMULA_OR_DASH = re.compile(
    r"\$\$[^$]*\$\$|\$[^$]*\$|```[^`]*```|\\\[(?:[^\\]|\\[^\[\]])*\\\]|\\begin\{[^{}]*\}(?:[^\\]|\\(?!end|begin))*"
    r"|(?P<dash>^[ \t]*- +(?=\S))",
    re.M,
)
_SURE_ITEM = re.compile(r"\$|(?P<word>[A-Za-z]{3,})(?:\w*:| [a-z=])|\w+(?:\(\w+\))? :?= |\d+ [a-z]{4}")
_MATHS_WORDS = {*FUNCTIONS, *LETTERS, *OPERATOR_WORDS}
# `(a)`, `b)`, `ii.` or `2)` at the start of a line, before words or a formula that is marked as one.
_ITEM_LABEL = re.compile(
    r"^[ \t]*(?:\(?(?:[a-h]|[ivx]{1,3})\)|[a-hA-H]\.|(?P<number>\d{1,2})[.)](?!\d)|\((?P<bracketed>\d)\))[.:]?"
    r"(?=\s*(?:\$|\\[(\[]|\\begin|[A-Z][a-z]+\b|[\u3400-\u9fff])"
    rf"|[ \t]+(?:(?!{words.choice_reason.pattern})[a-z]{{2,}} [a-z]|\([a-h]\))|\s*\n\s*\d+\. )",
    re.M,
)


def without_markdown(text: str) -> str:
    """Replace the marks by spaces, so that offsets still point into the student's text."""

    def blank(match: re.Match[str]) -> str:
        return " " * len(match[0])

    text = _RULE.sub(blank, text) if "---" in text else text
    text = _HIGHLIGHT.sub(r"  \1  ", text) if "==" in text else text
    if "*" in text:
        for emphasis in (_EMPHASIS, _LOOSE_EMPHASIS):
            text = emphasis.sub(r"  \1  ", text)
        text = _ITALIC_WORDS.sub(r" \1 ", text)
    text = _ITALICS.sub(lambda match: (" " * match.start(2) + match[2]).ljust(len(match[0])), text)
    # One line that starts with a dash may be negative. Several, from the first on, are a list.
    listed = _LIST_MARK.findall(text)
    lines = [line for line in text.splitlines() if line.strip() and not line.rstrip().endswith(":")]
    if len(listed) > 1 and (len(listed) == len(lines) or not any("-" in item for item in listed)):
        text = _LIST_MARK.sub(blank, text)
    text = _without_bullets(text) if listed else text
    text = _DASH_BEFORE_WORD.sub(lambda match: match[0] if match["word"] in _MATHS_WORDS else blank(match), text)
    return _without_item_labels(_LINE_MARK.sub(blank, text))


def _without_bullets(text: str) -> str:
    """Outside formulas, several lines that start with a dash are a list if one of them surely is an item."""
    dashes = [each for each in _FORMULA_OR_DASH.finditer(text) if each["dash"]]
    items = (_SURE_ITEM.match(text, each.end()) for each in dashes)
    if len(dashes) < 2 or not any(item and item["word"] not in _MATHS_WORDS for item in items):
        return text
    return _FORMULA_OR_DASH.sub(lambda found: " " * len(found[0]) if found["dash"] else found[0], text)


def _without_item_labels(text: str) -> str:
    """In "8. Since …" the number may be the answer, so it is a label only in its place in a count from 1."""
    latest = 0

    def blank(match: re.Match[str]) -> str:
        nonlocal latest
        if number := int(match["number"] or match["bracketed"] or 0):
            has_more = re.search(r"[\d$=\\]", text[match.end() :])
            may_be_sentence = ")" not in match[0] and not text[match.end() :].lstrip()[:1].islower()
            if not has_more or (number not in (1, latest + 1) and may_be_sentence):
                return match[0]
            latest = number
        return " " * len(match[0])

    return _ITEM_LABEL.sub(blank, text)
