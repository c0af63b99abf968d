"""Finding the subscripts and superscripts that index a symbol, as in `x_j^{(i)}`, among lexemes."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise, takewhile

from grader.expr.errors import Unreadable
from grader.expr.symbols import Symbol, Table
from grader.lexing.lexemes import Lexeme, closes, group_end, joined_text, mark, opens, split, text_at
from grader.lexing.names import Match, greek_at, run_at, symbol_at
from grader.lexing.vocabulary import RELATIONS
from grader.parsing.syntax_faults import SyntaxFault


def script_end(lexemes: Sequence[Lexeme], start: int) -> int:
    """Return the index after the script or argument that starts at `start`: one lexeme, or a whole bracket."""
    if start >= len(lexemes):
        return start
    return (group_end(lexemes, start) if opens(lexemes[start]) else start) + 1


def subscript_first(lexemes: list[Lexeme], at: int, letter: str = "", table: Table | None = None) -> None:
    """Turn `^a_b` into `_b^a`, unless `b` belongs to `a`, as in plain `a^x_i`."""
    if at + 3 >= len(lexemes) or lexemes[at].text != "^":
        return
    middle = script_end(lexemes, at + 1)
    if middle >= len(lexemes) or lexemes[middle].text != "_":
        return
    if table and not opens(lexemes[at + 1]) and lexemes[at + 1].kind == "letter" and lexemes[at + 1].text != "T":
        symbol = table.letter(letter)
        if table.open or (symbol and not symbol.over and symbol.shape == (1, 1)):
            return
    end = script_end(lexemes, middle + 1)
    lowered = lexemes[middle:end]
    if table and lexemes[at + 1].text != "{" and not opens(lexemes[middle + 1]):
        lowered = [lowered[0], mark("{", lowered[0]), *lowered[1:], mark("}", lowered[0])]
    lexemes[at:end] = lowered + lexemes[at:middle]


def keep_leading_minus(lexemes: list[Lexeme], at: int) -> None:
    """Make a minus right after a sum's bounds, which start at `at`, part of its body and no subtraction."""
    while at < len(lexemes) and lexemes[at].text in ("_", "^"):
        at = script_end(lexemes, at + 1)
    # In `^n-1` it may belong to the bound.
    if text_at(lexemes, at) == "-" and (
        lexemes[at].spaced or closes(lexemes[at - 1]) or text_at(lexemes, at + 1) != "1"
    ):
        lexemes.insert(at, mark("·", lexemes[at]))


def with_power_last(lexemes: list[Lexeme], at: int, table: Table) -> Match | None:
    """Turn `g_n^3(x)` into `g_n(x)^3`, if a name that ends in that bracket starts at `at`."""
    power = next((index for index in range(at, min(at + 6, len(lexemes))) if lexemes[index].text == "^"), None)
    if power is None or (bracket := script_end(lexemes, power + 1)) >= len(lexemes):
        return None
    if lexemes[bracket].text != "(" or not "".join(a.text for a in unbraced(lexemes[power + 1 : bracket])).isdigit():
        return None
    end = group_end(lexemes, bracket) + 1
    moved = [*lexemes[:power], *lexemes[bracket:end], *lexemes[power:bracket], *lexemes[end:]]
    match = symbol_at(moved, at, table)
    if not match or match.end != power + end - bracket:
        return None
    lexemes[:] = moved
    return match


def unbraced(lexemes: Sequence[Lexeme]) -> list[Lexeme]:
    while lexemes and lexemes[0].text == "{" and group_end(lexemes, 0) == len(lexemes) - 1:
        lexemes = lexemes[1:-1]
    return list(lexemes)


def is_transposed(lexemes: Sequence[Lexeme], at: int) -> bool:
    """Whether `^T` starts at `at`."""
    return text_at(lexemes, at) == "^" and joined_text(unbraced(lexemes[at + 1 : script_end(lexemes, at + 1)])) in (
        "T",
        "⊤",
    )


def mark_end(lexemes: Sequence[Lexeme], at: int, marks: Sequence[str], script: str) -> int | None:
    """Return where the script at `at` ends, if it is one of `marks`, such as the `old` of `w^{old}`."""
    if not marks or at >= len(lexemes):
        return None
    end = script_end(lexemes, at) if opens(lexemes[at]) else at + max(len(run_at(lexemes, at)), 1)
    text = "".join(lexeme.text for lexeme in lexemes[at:end] if lexeme.text not in "{}()")
    if script == "_" and len(text) == 1:
        return None
    return end if text in marks else None


def part_transpose(lexemes: list[Lexeme], at: int, marks: Sequence[str]) -> None:
    """Turn `^{(t)T}` into `^{(t)}^T`, where `t` is one of the `marks` that a symbol may carry."""
    if marks and lexemes[at].text == "^" and (found := raised_index(lexemes, at + 1)):
        inside, end, rest = found
        if rest and "".join(lexeme.text for lexeme in inside) in marks:
            lexemes[at + 1 : end] = [mark("{", lexemes[at]), *inside, mark("}", lexemes[at]), *rest]


def raised_index(lexemes: Sequence[Lexeme], at: int) -> tuple[list[Lexeme], int, list[Lexeme]] | None:
    """Read `^{(i)}` or `^{(i)T}`. Return the index, where the script ends, and a script for the rest, as `^{T}`."""
    end = script_end(lexemes, at)
    script = unbraced(lexemes[at:end])
    if not script or script[0].text != "(" or script[0].word:
        return None
    close = group_end(script, 0)
    inside, rest = script[1:close], script[close + 1 :]
    if (
        not inside
        or (inside[0].text == "-" and not any(lexeme.kind == "letter" for lexeme in inside))
        or any(lexeme.text in "/\\frac" and lexeme.kind == "mark" for lexeme in inside)
    ):
        return None
    near = script[0]
    return inside, end, [mark("^", near), mark("{", near), *rest, mark("}", near)] if rest else []


def raised_letter(lexemes: Sequence[Lexeme], at: int) -> tuple[list[Lexeme], int, list[Lexeme]] | None:
    end = script_end(lexemes, at)
    script = unbraced(lexemes[at:end])
    return (script, end, []) if len(script) == 1 else None


def lowered_index(lexemes: Sequence[Lexeme], at: int, needed: int, room: int) -> tuple[list[Lexeme], int]:
    """Return the subscript at `at` and where it ends.

    Without braces it takes the `needed` letters, and up to `room` only if they are a whole word of usual indices.
    """
    if at >= len(lexemes):
        raise Unreadable(SyntaxFault.SCRIPT_MISSING, lexemes[-1].span, sign="_")
    if opens(lexemes[at]):
        end = group_end(lexemes, at)
        return unbraced(lexemes[at + 1 : end]), end + 1
    run = run_at(lexemes, at)
    scripted = at + len(run) < len(lexemes) and lexemes[at + len(run)].text in ("_", "^")
    whole = len(run) <= room and not scripted and set(run) <= set("ijklm")
    end = at + max(len(run) if whole else min(len(run), needed), 1)
    return list(lexemes[at:end]), end


def is_plain_index(lexemes: Sequence[Lexeme]) -> bool:
    return bool(lexemes) and all(len(item) == 1 for item in split(lexemes, ",")[0])


def check_exponent(lexemes: Sequence[Lexeme], at: int) -> None:
    """Raise for `e^-λt`, `e^2z` and `p^1-y`, whose exponent is more likely all of what was typed without a space."""
    if not at or lexemes[at].text != "^" or at + 1 == len(lexemes) or opens(lexemes[at + 1]):
        return
    typed = [*lexemes[at + 1 : at + 2], *takewhile(lambda each: not each.spaced, lexemes[at + 2 : at + 8])]
    shape = "".join(
        "a" if each.kind == "letter" else "1" if each.text == "1" else "2" if each.kind == "number" else each.text
        for each in typed
    )
    is_exponential = lexemes[at - 1].text == "e" and len(lexemes[at - 1].word) < 2
    is_named = len(typed) > 1 and bool(greek_at(typed, int(typed[0].text == "-")))
    if re.match("1-a", shape) or (is_exponential and not is_named and re.match(r"-aa|-?[12]a|-a(\^2)?/[12]", shape)):
        raise Unreadable(SyntaxFault.EXPONENT_END, lexemes[at].span)


def may_be_order_statistic(lexemes: Sequence[Lexeme], at: int, table: Table) -> bool:
    """Whether the subscript at `at` is that of `x_{(1)}` or `x_{(n)}`."""
    texts = [each.text for each in lexemes[at : at + 5]]
    if texts[:2] != ["{", "("] or texts[3:] != [")", "}"]:
        return False
    symbol = table.letter(texts[2])
    return texts[2] == "1" or bool(symbol and symbol.domain.kind == "size")


def counts_from_zero(lexemes: Sequence[Lexeme]) -> bool:
    """Whether what stands in square brackets is Python's first or last place."""
    return any(joined_text(item) in ("0", "-1") for item in split(lexemes, ",")[0])


def index_items(inside: Sequence[Lexeme], room: int) -> list[list[Lexeme]]:
    """Cut a subscript into indices. `ij` and `12` are two, like `i,j`, if the symbol has `room` for two."""
    if inside and inside[0].text == "(" and group_end(inside, 0) == len(inside) - 1:
        inside = inside[1:-1]
    items = split(inside, ",")[0]
    if (
        len(items) == 1
        and "'" in joined_text(inside)
        and all(each.kind == "letter" or each.text == "'" for each in inside)
    ):
        starts = [at for at, each in enumerate(inside) if each.kind == "letter"]
        primed = [list(inside[start:end]) for start, end in pairwise([*starts, len(inside)])]
        return primed if 1 < len(primed) <= room else items
    if len(items) == 1 and all(lexeme.kind == "letter" or lexeme.text.isdigit() for lexeme in inside):
        singles = [replace(lexeme, text=character, word="") for lexeme in inside for character in lexeme.text]
        if 1 <= len(singles) <= room and all(lexeme.text.isalnum() for lexeme in singles):
            return [[lexeme] for lexeme in singles]
    return items


def is_big_operator(lexemes: Sequence[Lexeme], at: int, *, declared: bool) -> bool:
    """Whether a capital sigma or pi, which ends before `at`, is meant as a sum or a product."""
    if not declared:
        return True
    script = lexemes[at + 1 : script_end(lexemes, at + 1)] if at < len(lexemes) and lexemes[at].text == "_" else []
    return any(lexeme.text in RELATIONS for lexeme in script)


def among_namesakes(lexemes: Sequence[Lexeme], match: Match, table: Table) -> Symbol:
    """Of the symbols that share a letter, the one that takes the indices which follow."""
    symbol, at = _plain_or_family(lexemes, match, table), match.end
    is_indexed = symbol.over and symbol.spellings and text_at(lexemes, at) == "_"
    families = table.families.get(symbol.spellings[0], {}) if is_indexed else {}
    if len(families) < 2 or match.holes:
        return symbol
    most = max(families)
    other = families.get(len(index_items(lowered_index(lexemes, at + 1, 1, most)[0], most)), symbol)
    return other if other.shape == symbol.shape and len(other.over) != len(symbol.over) else symbol


def _plain_or_family(lexemes: Sequence[Lexeme], match: Match, table: Table) -> Symbol:
    """Where both `x` and `x^{(i)}` are declared, the family if an index follows."""
    symbol, at = match.symbol, match.end
    family = next((family for plain, family in table.namesakes if plain.spellings[0] in symbol.spellings), None)
    if not family or symbol.over:
        return symbol
    if text_at(lexemes, at) == "_" and (family.style == "_" or symbol.shape == (1, 1)):
        return family
    while text_at(lexemes, at) in ("^", "_"):
        letter = raised_letter(lexemes, at + 1)
        is_index = letter and family.style == "^" and (index := table.letter(letter[0][0].text)) and index.domain.range
        if lexemes[at].text == "^" and (is_index or raised_index(lexemes, at + 1)):
            return family
        at = script_end(lexemes, at + 1)
        if text_at(lexemes, at) == "_" == family.style:
            return family
    return symbol
