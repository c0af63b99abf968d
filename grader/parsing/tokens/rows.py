"""Finding the rows and cells of a matrix, and the values and conditions of `cases`, among lexemes."""

from collections.abc import Sequence
from itertools import pairwise

from grader.expr.errors import Unreadable
from grader.lexing.lexemes import Keyword, Lexeme, group_end, mark, split, top_level
from grader.lexing.names import run_at
from grader.lexing.vocabulary import MEMBERSHIPS, RELATIONS
from grader.parsing.syntax_faults import SyntaxFault

_PUNCTUATION = (",", ";", ".", "&", "∧")
_IF: tuple[Keyword, ...] = ("if", "when")
_OTHERWISE: tuple[Keyword, ...] = ("else", "otherwise")


def _rows(inside: Sequence[Lexeme]) -> list[list[Lexeme]]:
    """With no `\\\\`, the ends of lines part the rows, unless a row plainly goes on past one."""
    texts = [lexeme.text for _, lexeme in top_level(inside)]
    explicit = "\\\\" in texts or any({one, other} == {"&", "\n"} for one, other in pairwise(texts))
    rows = split(inside, frozenset(["\\\\" if explicit else "\n"]))[0]
    return [cells for row in rows if (cells := [lexeme for lexeme in row if lexeme.text != "\n"])]


def array_rows(inside: Sequence[Lexeme]) -> list[list[list[Lexeme]]]:
    rows = [split(row, "&")[0] for row in _rows(inside)]
    if len(rows) == 1 and len(rows[0]) == 1:
        rows = [split(rows[0][0], ",")[0]]
    return [[_trimmed(cell) for cell in row] for row in rows]


def spaced_rows(inside: Sequence[Lexeme], opener: Lexeme) -> list[Lexeme] | None:
    """Rewrite the inside of `[1 2; 3 4]` or `[[1 2] [3 4]]` as that of a LaTeX matrix. Return None for others."""
    if opener.text not in "[(" or opener.word:
        return None
    rows = [row for row in split(inside, frozenset([";", "\n"]))[0] if row]
    outer = [lexeme for _, lexeme in top_level(inside) if lexeme.kind != "break"]
    if len(outer) > 1 and all(lexeme.text == "[" for lexeme in outer):
        starts = [index for index, lexeme in top_level(inside) if lexeme.text == "["]
        rows = [list(inside[start + 1 : group_end(inside, start)]) for start in starts]
    cells = [_numbers_in(row) for row in rows]
    if not all(cells) or (len(rows) == 1 and (len(cells[0]) == 1 or any(lexeme.text == "," for lexeme in rows[0]))):
        return None
    if len(rows) == 1 and len(cells[0]) == 2 and cells[0][1][0].text == "-":
        return None  # `(1 -2)` is a difference.
    if len(rows) > 1 and any(row[-1].text == "," for row in rows) and not any(a.text == ";" for a in inside):
        return None
    return _as_array(cells, opener)


def block_rows(inside: Sequence[Lexeme], opener: Lexeme) -> list[Lexeme] | None:
    """The same for `[A, b; c, d]`, whose cells have commas between."""
    rows, semicolons = split(inside, ";")
    if opener.text not in "[(" or opener.word or not semicolons or not all(rows):
        return None
    return _as_array([split(row, ",")[0] for row in rows], opener)


def _as_array(rows: Sequence[Sequence[Sequence[Lexeme]]], near: Lexeme) -> list[Lexeme]:
    out: list[Lexeme] = []
    for row in rows:
        for column, cell in enumerate(row):
            out += [mark("&", near), *cell] if column else cell
        out.append(Lexeme("break", "\\\\", near.start, near.end))
    return out


def _numbers_in(row: Sequence[Lexeme]) -> list[list[Lexeme]]:
    """Return the cells of a row of numbers with spaces or commas between, and none if it holds anything else."""
    cells: list[list[Lexeme]] = []
    for index, lexeme in enumerate(row):
        previous = row[index - 1].text if index else ","
        if lexeme.text == ",":
            continue
        if lexeme.kind == "number" and previous == "-" and not lexeme.spaced:
            cells[-1].append(lexeme)
        elif (lexeme.kind == "number" or lexeme.text == "-") and previous != "-" and (lexeme.spaced or previous == ","):
            cells.append([lexeme])
        else:
            return []
    return cells


def _trimmed(lexemes: Sequence[Lexeme]) -> list[Lexeme]:
    """Drop the punctuation at both ends of a cell."""
    start, stop = 0, len(lexemes)
    while start < stop and lexemes[start].text in (*_PUNCTUATION, ":"):
        start += 1
    while start < stop and (lexemes[stop - 1].text in _PUNCTUATION or lexemes[stop - 1].keyword == "end"):
        stop -= 1
    return list(lexemes[start:stop])


def case_rows(inside: Sequence[Lexeme]) -> list[list[list[Lexeme]]]:
    """Return each row's value and condition. A row for `otherwise` has the value alone."""
    rows = []
    for row in _rows(inside):
        value, condition = (_trimmed(each) for each in _case(row))
        if condition and _is_condition(value) and not _is_condition(condition):
            value, condition = condition, value
        # A case may show its work.
        value = split(value, "=")[0][-1]
        if condition and (skipped := _keyword_length(condition, 0, ("else",))) < len(condition):
            # "else if" adds nothing, since the rows are tried in their order.
            condition = condition[skipped:] if skipped and _keyword_length(condition, skipped, _IF) else condition
        if _is_otherwise(condition):
            rows.append([_trimmed(value)])
        elif condition:
            rows.append([_trimmed(value), _trimmed(condition[_keyword_length(condition, 0, _IF) :])])
        else:
            raise Unreadable(SyntaxFault.CASE_WITHOUT_CONDITION, row[0].span)
    return rows


def _is_otherwise(condition: Sequence[Lexeme]) -> bool:
    """Also as "o/w" and "for all other j"."""
    bare = [lexeme for lexeme in condition if lexeme.text not in "()"]
    if not bare or split(bare, RELATIONS | MEMBERSHIPS)[1]:
        return False
    return all(each.keyword in _OTHERWISE for each in bare) or any(each.keyword == "other" for each in bare)


def _is_condition(cell: Sequence[Lexeme]) -> bool:
    inside = cell[1:-1] if cell and cell[0].text == "(" and group_end(cell, 0) == len(cell) - 1 else cell
    return bool(split(inside, RELATIONS | MEMBERSHIPS)[1]) or _is_otherwise(cell)


def _case(row: Sequence[Lexeme]) -> tuple[list[Lexeme], list[Lexeme]]:
    for index, lexeme in top_level(row):
        is_inside_word = lexeme.keyword and row[index - 1].word == lexeme.word and not lexeme.spaced
        is_colon = lexeme.text == ":" and not lexeme.word
        if (
            index
            and not is_inside_word
            and (is_colon or lexeme.text in ("&", ",", "∧") or _keyword_length(row, index, _IF + _OTHERWISE))
        ):
            return list(row[:index]), list(row[index:])
    return list(row), []


def _keyword_length(lexemes: Sequence[Lexeme], at: int, keywords: Sequence[Keyword]) -> int:
    """Return how many lexemes spell the keyword at `at`, or 0 if it is none of `keywords`."""
    if lexemes[at].keyword not in keywords:
        return 0
    if lexemes[at].kind == "prose":
        return 1
    run = run_at(lexemes, at)
    return len(run) if run == lexemes[at].word else 0
