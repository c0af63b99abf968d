"""Rewriting for an answer that is several values."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby, pairwise

from grader.expr.symbols import Table
from grader.extraction.form import Labels, entry_labelled
from grader.language.lexicon import words
from grader.lexing.lexemes import Lexeme, closes, group_end, mark, opens, split, text_at, top_level
from grader.lexing.names import letters
from grader.lexing.vocabulary import FUNCTIONS, OPERATORS

_LONGEST_SHAPE = 40


def with_entries_labelled(lexemes: Sequence[Lexeme], labels: Labels) -> list[Lexeme]:
    """Rewrite `(x = a, y = b)`, `(x, y) = (a, b)` and `x is a, y is b` as `x = a, y = b`."""

    def is_label(name: Lexeme) -> bool:
        return entry_labelled([name.text.lower()], labels) is not None

    def inside(start: int) -> Sequence[Lexeme]:
        return lexemes[start + 1 : group_end(lexemes, start)]

    heads = [(index, head) for index, head in top_level(lexemes) if head.kind != "span" and head.text != "."]
    match [head.text for _, head in heads]:
        case ["("]:
            items = split(inside(heads[0][0]), ",")[0]
            if len(items) > 1 and all(split(item, "=:")[1] for item in items):
                return list(inside(heads[0][0]))
        case ["(", "=", "("]:
            names, values = (split(inside(index), ",")[0] for index, _ in heads[::2])
            if len(names) == len(values) == len(labels) and all(len(each) == 1 and is_label(each[0]) for each in names):
                pairs = zip(names, values, strict=True)
                return [each for name, value in pairs for each in [mark(",", name[0]), *name, heads[1][1], *value]][1:]
    out = list(lexemes)
    for (_, name), (index, verb) in pairwise(heads if labels else ()):
        # "B is better" gives no value.
        following = text_at(lexemes, index + 1)
        is_whole = following != ":" and not (len(following) > 2 and following.isalpha() and following not in FUNCTIONS)
        if verb.text in words.predicates and len(name.text) == 1 and is_label(name) and is_whole:
            out[index] = mark("=", verb)
    return out


def with_dimensions_listed(lexemes: Sequence[Lexeme], table: Table) -> list[Lexeme]:
    """Rewrite an array's shape, as `3 × 4`, `3 by 4` or `R^{3 × 4}`, as `3, 4`."""
    lexemes = [piece for each in _with_spaces_as_shapes(lexemes) for piece in _cut_at_times(each, table)]
    out = list(lexemes)
    for start, stop in reversed(list(_runs(lexemes, table))):
        # In `(2 × 3, 4)` the product is one of the sizes.
        is_entry = any(each.text == "," for each in lexemes[max(start - 1, 0) : stop + 1]) and _is_in_brackets(
            lexemes, start
        )
        # Nor is the one in `2 + 2 × 3` a shape.
        is_term = any(
            each.text in OPERATORS for each in (*lexemes[max(start - 1, 0) : start], *lexemes[stop : stop + 1])
        )
        for at in range(start + 1, stop - 1) if not (is_entry or is_term) else ():
            out[at] = mark(",", out[at]) if _is_times(out[at]) else out[at]
        # On a page of work, a shape must stay one statement.
        if out[start:stop] != list(lexemes[start:stop]) and not _is_in_brackets(lexemes, start):
            out[start:stop] = [replace(mark("(", out[start]), spaced=True), *out[start:stop], mark(")", out[stop - 1])]
    return out


def _with_spaces_as_shapes(lexemes: Sequence[Lexeme]) -> list[Lexeme]:
    """Rewrite each `W ∈ R^{3 × 4}` as `W = 3 × 4`."""
    out = list(lexemes)
    for at in reversed(range(len(lexemes) - 3)):
        if [each.text for each in out[at : at + 3]] == ["R", "^", "{"] and (end := group_end(out, at + 2)) > at + 3:
            out[at : end + 1] = [replace(out[at + 3], spaced=True), *out[at + 4 : end]]
            if at and out[at - 1].text == "∈":
                out[at - 1] = mark("=", out[at - 1])
    return out


def _is_times(lexeme: Lexeme) -> bool:
    return lexeme.text in ("×", "x", "X", "*") or lexeme.text in words.by_size


def _is_size(lexeme: Lexeme, table: Table) -> bool:
    symbol = table.letter(lexeme.text)
    return lexeme.kind == "number" or (symbol is not None and symbol.domain.kind == "size")


def _cut_at_times(word: Lexeme, table: Table) -> list[Lexeme]:
    """`nxd` is three lexemes, where n and d are sizes."""
    pieces = letters([word]) if word.kind == "word" and "x" in word.text[1:2] and not table.letter("x") else []
    is_shape = pieces and all(_is_size(each, table) for each in pieces[::2]) and all(map(_is_times, pieces[1::2]))
    return [replace(each, kind="word", word="") for each in pieces] if is_shape else [word]


def _runs(lexemes: Sequence[Lexeme], table: Table) -> Iterator[tuple[int, int]]:
    """The stretches that hold only sizes and signs for "times"."""
    start = 0
    for is_size, run in groupby(lexemes, lambda each: _is_size(each, table) or _is_times(each)):
        stop = start + len(list(run))
        if is_size:
            yield start, stop
        start = stop


def _is_in_brackets(lexemes: Sequence[Lexeme], at: int) -> bool:
    """A list of sizes with no words around it needs none."""
    earlier = lexemes[max(at - _LONGEST_SHAPE, 0) : at]
    return sum(map(opens, earlier)) > sum(map(closes, earlier)) or all(
        each.kind in ("number", "mark") for each in lexemes[:_LONGEST_SHAPE]
    )
