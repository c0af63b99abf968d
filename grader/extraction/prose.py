"""Telling prose from mathematics, item by item. An item is one lexeme outside every bracket, or a whole bracket.

Students need not mark their formulas, so `the loss is ab` has to be told apart by the problem's symbols.
"""

import re
from collections.abc import Sequence

from grader.expr.catalogue import CALLS
from grader.expr.symbols import Table
from grader.language.lexicon import words
from grader.language.units import is_memory_unit
from grader.lexing.lexemes import Lexeme, joined_text, opens, text_at, top_level
from grader.lexing.names import is_known, letters, symbol_at
from grader.lexing.vocabulary import (
    CALLED_WORDS,
    FUNCTIONS,
    LETTERS,
    OPERATOR_WORDS,
    OPERATORS,
    RELATIONS,
    SCRIPTED_WORDS,
)

Item = Sequence[Lexeme]

JOINING = OPERATORS | RELATIONS | {",", ";", "∈", "∧"}
"""A formula cannot end with one of these."""
INDEX_RANGE = re.compile(r"[a-z](,[a-z])?[=∈]([01],?(\d,)?…,?\w|⦃|\[)|\d≤[a-z]≤[a-z]")
"""`i = 1, …, n`, `1 ≤ i ≤ n` or the start of `i ∈ [n]`, as the joined texts of its lexemes."""

_LONGEST_NAME = 7
"""In lexemes, for a declared name with hyphens."""


def items_of(lexemes: Sequence[Lexeme]) -> list[Item]:
    starts = [index for index, _ in top_level(lexemes)]
    return [lexemes[start:stop] for start, stop in zip(starts, [*starts[1:], len(lexemes)], strict=False)]


def prose_flags(items: Sequence[Item], table: Table) -> list[bool]:
    """Return for each item whether it is prose. A bracket is prose if it is a remark."""
    heads = [item[0] for item in items]
    flags = [_is_prose(heads, index, table) for index in range(len(heads))]
    if {"if", "else"} <= {head.keyword for head in heads}:
        # The words of Python's `a if b and c else d` belong to the formula.
        for index, head in enumerate(heads):
            flags[index] &= not (head.kind == "word" and head.keyword in ("if", "else", "and"))
    _flag_by_neighbours(heads, flags)
    _flag_articles(heads, flags, table)
    _flag_slashed_words(heads, flags, table)
    _unflag_hyphenated_names(heads, flags, table)
    for index, item in enumerate(items):
        before = heads[index - 1] if index else None
        if item[0].text in ("(", "[") and not (before and before.text in OPERATORS):
            flags[index] |= _is_remark(item, before, table)
    return flags


def _is_prose(heads: Sequence[Lexeme], index: int, table: Table) -> bool:
    word = heads[index]
    if word.kind != "word" or len(word.text) == 1:
        return word.kind == "prose"
    before = heads[index - 1] if index else None
    after = heads[index + 1] if index + 1 < len(heads) else None
    if before and before.text in ("^", "_", ".") and not word.spaced:
        return False
    if before and before.text == "/" and not word.spaced and len(word.text) == 2 and word.text[0] == "d":
        return False
    is_applied = after is not None and not after.spaced and (after.text in ("_", "^") or opens(after))
    if after is not None and after.text in "([" and _is_called(word, after):
        return False
    if (word.text == "arg" and after and after.text in ("min", "max")) or (
        word.text in SCRIPTED_WORDS and after and after.text == "_"
    ):
        return False
    if word.text == "mod" and before and after and before.kind != "span" and after.kind not in ("span", "break"):
        return False
    if word.text.lower() in words.common and not (is_applied and is_known(word, table)):
        return not (table.by_spelling.get(tuple(word.text)) or _is_product(word, before, after, table))
    is_caption = len(word.text) > 3 and after is not None and after.text == ":" and not is_known(word, table)
    if is_caption and not (before and before.text in OPERATORS):
        return True
    if word.maths and word.spaced and _is_counted_noun(word, before, after) and not is_known(word, table):
        return True
    if word.text in LETTERS or word.maths or is_applied or is_known(word, table):
        return False
    is_hyphenated = any(
        0 <= index + step * 2 < len(heads)
        and heads[index + step].text == "-"
        and not heads[index + max(step, 0)].spaced
        and heads[index + step * 2].kind == "word"
        and len(heads[index + step * 2].text) > 2
        for step in (-1, 1)
    )
    # As "k-fold" is.
    is_hyphenated |= (
        index > 1 and _is_compound(heads[index - 2], heads[index - 1], word) and heads[index - 1].text == "-"
    )
    # An unknown name inside a formula must be reported, not passed over.
    operators = [other for other in (before, after) if other and other.text in OPERATORS]
    is_after_dash = (
        word.text.istitle() and len(word.text) > 3 and word.spaced and [each.text for each in operators] == ["-"]
    )
    is_operand = bool(operators) and not is_hyphenated and not is_after_dash
    follows_closely = before is not None and not word.spaced and before.kind in ("number", "letter")
    is_short = len(word.text) == 2 and word.text.islower()
    return not (is_operand or follows_closely or is_short)


def _is_product(word: Lexeme, before: Lexeme | None, after: Lexeme | None, table: Table) -> bool:
    """Whether a short word is two symbols, where no word could stand: the `by` of `ax + by` and the `at` of `2at`."""
    if len(word.text) != 2 or not (table.open or all(map(table.letter, word.text))):
        return False
    is_last = after is None or (after.kind == "span" and word.maths)
    ends_term = is_last or (after is not None and (after.text in ("+", "-", "/", "=", ".") or after.kind == "break"))
    if before is None or before.kind == "span":
        return (word.maths and is_last) or (after is not None and after.text == "+" and word.text not in words.links)
    if before.kind in ("number", "letter") or table.letter(before.text):
        return (ends_term and not word.spaced) or (is_last and not table.open)
    return ends_term and before.text in ("+", "-", "=")


def _is_counted_noun(word: Lexeme, before: Lexeme | None, after: Lexeme | None) -> bool:
    """As the last word of `$2 n^3 flops$` is."""
    is_last = after is None or after.kind in ("span", "break") or after.text in ",."
    is_plural = len(word.text) > 4 and word.text in words.plural_noun
    return is_last and is_plural and before is not None and before.text not in JOINING


def _is_called(word: Lexeme, bracket: Lexeme) -> bool:
    is_function = word.text in CALLED_WORDS or word.text in CALLS or word.text.lower() in CALLS
    return is_function and (not bracket.spaced or word.text.lower() not in words.common)


def _flag_by_neighbours(heads: Sequence[Lexeme], flags: list[bool]) -> None:
    """Flag what looks like mathematics but reads as prose: "Step 2", "one-hot", "the sum of" and "a vector"."""
    for index in range(len(heads) - 1, -1, -1):
        head = heads[index]
        before = heads[index - 1] if index else None
        if head.maths or (before and before.text in ("^", "_")):
            continue
        after = heads[index + 1] if index + 1 < len(heads) else None
        prose_after = after if after and flags[index + 1] and after.kind != "mark" else None
        if head.kind == "number" and before and before.text.lower() in words.numbered_text:
            flags[index] = True
        elif head.text.isdigit() and not head.spaced and after and after.text == ":" and _is_tagged(heads, index):
            flags[index - 1] = flags[index] = True
        elif head.text == "-" and prose_after and before and before.kind == "word" and not prose_after.spaced:
            flags[index - 1] = flags[index] = not head.spaced
        elif head.text == "-" and before and before.kind == "number" and _is_compound(before, head, after):
            flags[index - 1] = flags[index] = flags[index + 1] = True
        elif head.text == "-" and prose_after and prose_after.spaced and prose_after.text.istitle():
            flags[index] = True
        elif (
            head.text == "a"
            and before
            and flags[index - 1]
            and after
            and (after.maths or after.kind == "span")
            and after.spaced
        ):
            flags[index] = before.text.lower() in words.links or before.text.lower() in words.preposition
        elif head.kind == "word" and (head.text.lower() in FUNCTIONS or head.text.lower() in OPERATOR_WORDS):
            flags[index] |= bool(prose_after or not after or after.kind in ("span", "break") or after.text in ":,.")
        elif head.text in words.one_letter_word and prose_after:
            is_operand = before and before.text in JOINING and before.text not in (",", ";")
            flags[index] |= not is_operand and prose_after.text not in words.follows_symbol


def _is_tagged(heads: Sequence[Lexeme], number: int) -> bool:
    """Whether the number ends a word that starts its line, as in the caption "Set1:"."""
    word = heads[number - 1]
    starts_line = number == 1 or (number > 1 and heads[number - 2].kind == "break")
    return starts_line and word.kind == "word" and len(word.text) > 2 and word.text not in (*LETTERS, *FUNCTIONS)


def _flag_articles(heads: Sequence[Lexeme], flags: list[bool], table: Table) -> None:
    """Where the problem has no `a`, that of "drawing a 3x3 grid" and "of a Gamma law" is a word."""
    if table.open or any(spelling[0] == "a" for spelling in table.by_spelling):
        return
    if text_at(heads, 0) == "A" and heads[1:] and heads[1].kind == "number" and heads[1].spaced:
        flags[0] |= not (heads[0].maths or table.letter("A"))
    for index, (before, head, after) in enumerate(zip(heads, heads[1:], heads[2:], strict=False), 1):
        if head.text == "a" and not head.maths and flags[index - 1] and before.kind == "word":
            if after.text == "\n" and text_at(heads, index + 2).islower():
                # The sentence is wrapped here.
                flags[index] |= flags[index + 2] and before.text in words.preposition
            elif after.spaced:
                flags[index] |= after.kind in ("number", "span") or (after.kind == "word" and len(after.text) > 2)


def _flag_slashed_words(heads: Sequence[Lexeme], flags: list[bool], table: Table) -> None:
    """Flag the slash and its words in "its mean/expectation is", where no sign makes a formula of them."""
    for at in (at for at in range(2, len(heads) - 2) if heads[at].text == "/" and not heads[at].maths):
        pair = heads[at - 1], heads[at + 1]
        are_words = all(each.kind == "word" and len(each.text) > 3 for each in pair) and not pair[1].spaced
        is_in_sentence = flags[at + 2] and (flags[at - 2] or heads[at - 2].kind == "number")
        if are_words and is_in_sentence and not any(tuple(each.text) in table.by_spelling for each in pair):
            flags[at - 1 : at + 2] = [True] * 3


def _is_compound(number: Lexeme, hyphen: Lexeme, word: Lexeme | None) -> bool:
    """As "3-layer" and "k-fold" are."""
    if word is None or word.kind != "word" or hyphen.spaced or word.spaced or not number.spaced:
        return False
    return len(word.text) > 3 and word.text.islower() and word.text not in FUNCTIONS and word.text not in LETTERS


def _unflag_hyphenated_names(heads: Sequence[Lexeme], flags: list[bool], table: Table) -> None:
    """A declared name may hold hyphens, and is then no compound word."""
    for index, head in enumerate(heads[:-1]):
        if head.kind == "word" and heads[index + 1].text == "-":
            cut = letters(heads[index : index + _LONGEST_NAME])
            if (match := symbol_at(cut, 0, table)) and match.end > len(head.text):
                for offset, other in enumerate(heads[index : index + _LONGEST_NAME]):
                    flags[index + offset] &= other.start > cut[match.end - 1].start


def _is_remark(group: Item, before: Lexeme | None, table: Table) -> bool:
    """Whether a bracket is a remark: `(chain rule)`, `(≈ 1.41)`, `(i = 1..n)`, or an equation's number."""
    opener, inside = group[0], [lexeme for lexeme in group[1:-1] if lexeme.kind != "span"]
    is_call = before and not opener.spaced and before.kind == "word"
    if not inside or len(group) == 1 or (is_call and inside[0].kind != "prose"):
        return False
    # A reason that is set as text beside a line of a display, with formulas of its own.
    if before and before.maths and not opener.maths and inside[0].text.isalpha() and len(inside[0].text) > 3:
        return not is_known(inside[0], table) and not words.changes_what_precedes.among([inside[0].text.lower()])
    if len(inside) == 1 and not opener.maths and re.fullmatch("ii+|i?v", inside[0].text) and opener.spaced:
        return True
    if before and len(inside) == 1 and (before.text.lower() in words.numbered_text or _is_bare_unit(inside[0], table)):
        return True
    if before and opener.spaced and len(inside) > 2 and inside[1].text in words.copula and not inside[1].maths:
        return True
    if before and before.kind == "span" and len(inside) == 1 and inside[0].text.isdigit():
        return before.text == "quad" or not opener.maths
    if inside[0].text in ("=", "∀") or (opener.spaced and INDEX_RANGE.match(joined_text(inside))):
        return bool(before)
    may_gloss = before if opener.spaced and not opener.maths else None
    if not may_gloss and inside[0].kind not in ("word", "prose"):
        return False
    items = items_of(inside)
    heads = [item[0] for item in items]
    if opener.spaced and all(head.kind == "word" for head in heads) and words.conjunction.among(h.text for h in heads):
        return True
    flags = prose_flags(items, table)
    if may_gloss and _is_gloss(heads, flags, may_gloss, table):
        return True
    if heads[0].kind not in ("word", "prose") or any(head.text in ("=", ":") for head in heads[1:2]):
        return False
    has_chinese = any(head.kind == "prose" and words.in_english(head.text) == head.text for head in heads)
    if (has_chinese and opener.spaced) or (flags[0] and before and before.kind == "span" and not opener.maths):
        return True
    # One unknown word before mathematics is more likely a misspelt name than a remark.
    return all(flags[:2]) or (flags[0] and heads[0].text.lower() in words.common) or heads[0].kind == "prose"


def _is_bare_unit(word: Lexeme, table: Table) -> bool:
    """As in `2(bits)`. A unit that the part has was taken off before."""
    return word.text in words.information_unit and not table.open


def _is_gloss(heads: Sequence[Lexeme], flags: Sequence[bool], before: Lexeme, table: Table) -> bool:
    """Whether a bracket only explains what stands before it.

    `6 (30 apples, 5 baskets)` and `the flat line (a = 0)` do. `6 (12 if both count)` offers another value.
    """
    texts = [head.text.lower() for head in heads]
    if words.hedge.among(texts) or words.case_word.among(texts):
        return False
    if before.kind == "word" and _is_prose([before], 0, table):
        is_noun = before.text.lower() not in words.common and not is_memory_unit(before.text)
        if is_noun and texts[1:2] == ["="] and "," not in texts:
            return True
    is_long = [len(text) > 2 or not text.isascii() for text in texts]
    said = [at for at, text in enumerate(texts) if is_long[at] and (flags[at] or text in words.flop_multiple)]
    # As in "(795 KB)" and "(58M of 62M)".
    is_measure = before.kind == "number" or before.text == "%"
    is_measure &= heads[0].kind == "number" and (
        words.of.among(texts) or (len(texts[-1]) > 1 and is_memory_unit(texts[-1]))
    )
    return (
        is_measure
        or "".join(texts[1:]) in words.precision
        or any(at and heads[at].spaced for at in said)
        or len(said) > 1
    )
