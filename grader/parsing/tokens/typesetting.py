r"""Ways of typing that look on paper like a usual notation, and are rewritten as that.

Braces that only group for TeX are dropped, as in `{\sum_i} x_i`, and scripts within scripts are taken apart.
"""

from collections.abc import Sequence
from dataclasses import replace

from grader.expr.symbols import Table
from grader.lexing.lexemes import BOLD, Lexeme, closes, group_end, joined_text, mark, opens, split, text_at, top_level
from grader.lexing.names import spelling_of
from grader.parsing.tokens.indices import is_transposed, script_end, unbraced

_TRANSPOSES = ("tr", "(T)", "transpose", "τ")
_UPSIDE_DOWN = ("bot", "perp")
_BARS = ("|", "‖")


def as_usually_typed(lexemes: Sequence[Lexeme], table: Table) -> list[Lexeme]:
    out = list(lexemes)
    if any(each.text == "over" and each.kind == "command" for _, each in top_level(out)):
        out = [mark("{", out[0]), *out, mark("}", out[-1])]
    for at in reversed([at for at, each in enumerate(out) if each.text in _REWRITES]):
        if out[at].kind == "mark":
            _REWRITES[out[at].text](out, at, table)
    if any(each.kind == "number" and each.text.endswith("1") for each in out) and not table.open:
        _part_ones(out, table)
    if any(each.text == "'" for each in out):
        for at in range(len(out)):
            _place_primes(out, at, table)
    return out


def _part_ones(lexemes: list[Lexeme], table: Table) -> None:
    """Nobody transposes a number, so `11^T`, `1 1^T` and `21^T x` end in a vector of ones."""
    for at in reversed([at for at, each in enumerate(lexemes) if each.text.isdigit() and each.text.endswith("1")]):
        number, script = lexemes[at], joined_text(lexemes[at + 2 : script_end(lexemes, at + 2)])
        if not is_transposed(lexemes, at + 1) or (table.letter("T") and "T" in script) or _is_script(lexemes, at):
            continue
        if number.text != "1":
            lexemes.insert(at, replace(number, text=number.text[:-1]))
            at += 1
        if at and lexemes[at - 1].kind == "number" and not _is_script(lexemes, at - 1):
            for index in (at - 1, at) if lexemes[at - 1].text == "1" else (at,):
                lexemes[index] = replace(lexemes[index], text="1", word=BOLD)


def _is_script(lexemes: Sequence[Lexeme], at: int) -> bool:
    """As the numbers of `x_1`, `x1` and `A^-1` are."""
    before = joined_text(lexemes[max(at - 2, 0) : at])
    is_run_on = at > 0 and lexemes[at - 1].kind == "letter" and lexemes[at - 1].end == lexemes[at].start
    return before.endswith(("_", "^", "^-")) or is_run_on


def _drop_idle_braces(lexemes: list[Lexeme], at: int, table: Table) -> None:
    r"""Those of `{\sum_i} x_i` and of `{\|w\|}_2`."""
    end = group_end(lexemes, at)
    if end >= len(lexemes) or (at and (lexemes[at - 1].text in ("^", "_", "\\frac") or lexemes[at - 1].text == "}")):
        return
    inside = lexemes[at + 1 : end]
    start = int(text_at(inside, 0) == "-")
    is_norm = len(inside) > 2 and inside[0].text in _BARS and inside[-1].text in _BARS
    if (
        _is_primed_name(lexemes, at, end, table)
        or (is_norm and _has_subscript(lexemes, end + 1))
        or (text_at(inside, start) in ("∑", "∏") and _after_scripts(inside, start + 1) == len(inside))
    ):
        lexemes[at : end + 1] = inside


def _is_primed_name(lexemes: Sequence[Lexeme], at: int, end: int, table: Table) -> bool:
    """As in `{x_i}'` and `{x'}_i`, where x' is declared."""
    script = _after_primes(lexemes, at + 2)
    primes = script - at - 2 + _after_primes(lexemes, end + 1) - end - 1
    is_alone = not at or lexemes[at - 1].kind == "letter" or lexemes[at - 1].text in ("+", "-", "(", "=", "⊤", "·")
    is_declared = primes > 0 and (text_at(lexemes, at + 1), *"'" * primes) in table.by_spelling
    return is_alone and is_declared and _after_scripts(lexemes, script) == end and text_at(lexemes, script) != "^"


def _after_scripts(lexemes: Sequence[Lexeme], at: int) -> int:
    while text_at(lexemes, at) in ("^", "_"):
        at = max(script_end(lexemes, at + 1), at + 1)
    return at


def _has_subscript(lexemes: Sequence[Lexeme], at: int) -> bool:
    return any(each.text == "_" for _, each in top_level(lexemes[at : _after_scripts(lexemes, at)]))


def _tidy_script(lexemes: list[Lexeme], at: int, table: Table) -> None:
    sign, end = lexemes[at], script_end(lexemes, at + 1)
    inside = unbraced(lexemes[at + 1 : end])
    if text_at(inside, 0) == sign.text and script_end(inside, 1) == len(inside):
        # `x_{_i}` only lowers the index further.
        lexemes[at:end] = inside
    elif sign.text == "^" and joined_text(inside) in ("'", "''"):
        lexemes[at:end] = inside
    elif sign.text == "_" and _is_written_size(lexemes, at, inside):
        del lexemes[at:end]
    elif sign.text == "^" and joined_text(inside) in _UPSIDE_DOWN:
        # Before a factor it is a mistyped ⊤. Alone, `v^⊥` is what is orthogonal to v.
        if end < len(lexemes) and (lexemes[end].kind in ("word", "letter") or opens(lexemes[end])):
            lexemes[at + 1 : end] = [mark("⊤", inside[0])]
    elif sign.text == "^" and inside and (scripts := _superscripts(inside, table)):
        lexemes[at:end] = [each for script in scripts for each in (sign, mark("{", sign), *script, mark("}", sign))]


def _is_written_size(lexemes: Sequence[Lexeme], at: int, inside: Sequence[Lexeme]) -> bool:
    """As in `X_{n × d}`, or `_{3 x 4}` under a matrix. Under an identity, ones or zeros it is needed."""
    size = inside[1:-1] if text_at(inside, 0) == "(" else inside
    if at and lexemes[at - 1].kind == "end" and len(size) == 3 and size[1].text in ("x", "X", "*"):
        return True
    sides = split(size, "×")[0]
    return len(sides) == 2 and all(sides) and at > 0 and lexemes[at - 1].text not in ("I", "1", "0", "∑", "∏")


def _superscripts(inside: Sequence[Lexeme], table: Table) -> list[Sequence[Lexeme]]:
    """The scripts, one after another, that a superscript stands for. Empty if it is as usual."""
    text, turned = joined_text(inside), [mark("⊤", inside[-1])]
    if text in _TRANSPOSES and not (table.open or table.letter(text) or all(map(table.letter, text.strip("()")))):
        return [turned]
    if len(inside) == 3 and text[0] + text[-1] in ("<>", "⟨⟩"):
        return [[mark("(", inside[0]), inside[1], mark(")", inside[-1])]]
    if table.open or table.letter("T"):
        return []
    first, *rest = split(inside, "^")[0]
    if len(rest) == 1 and first and "T" in {joined_text(unbraced(each)).replace("⊤", "T") for each in (first, *rest)}:
        is_index = first[0].text in "(ijklm" and script_end(first, 0) == len(first)
        return [first, unbraced(rest[0])] if is_index or joined_text(first) in ("T", "⊤") else []
    if text[:-1] in ("-1", *"ijk") and text[-1] in "T⊤":
        return [inside[:-1], turned]
    return []


def _raise_transpose(lexemes: list[Lexeme], at: int, table: Table) -> None:
    r"""`w\top x` lacks its `^`."""
    before = lexemes[at - 1] if at else None
    is_script = at > 2 and lexemes[at - 3].text == "{" and lexemes[at - 2].text == "("
    depth = sum((each.text == "{") - (each.text == "}") for each in lexemes[:at])
    if before and not (depth or is_script) and (before.kind in ("word", "letter") or closes(before)):
        lexemes.insert(at, mark("^", lexemes[at]))


def _place_primes(lexemes: list[Lexeme], at: int, table: Table) -> None:
    """`x_i'` is `x'_i` where x' is declared. Else `x'_i` is `x_i'`, a transpose, where x is a family of vectors."""
    name, script = lexemes[at].text, _after_primes(lexemes, at + 1)
    if text_at(lexemes, script) != "_":
        return
    end = script_end(lexemes, script + 1)
    stop = _after_primes(lexemes, end)
    primes = [*lexemes[at + 1 : script], *lexemes[end:stop]]
    symbol, primed = table.letter(name), table.by_spelling.get((name, *"'" * len(primes)))
    if spelling_of([lexemes[at], *lexemes[script:end], *primes]) in table.by_spelling:
        lexemes[at + 1 : stop] = [*lexemes[script:end], *primes]
    elif primed and primed is not symbol:
        lexemes[at + 1 : stop] = [*primes, *lexemes[script:end]]
    elif symbol and symbol.over and symbol.shape != (1, 1) and script == at + 2:
        lexemes[at + 1 : end] = [*lexemes[script:end], lexemes[at + 1]]


def _after_primes(lexemes: Sequence[Lexeme], at: int) -> int:
    while text_at(lexemes, at) == "'":
        at += 1
    return at


_REWRITES = {"{": _drop_idle_braces, "^": _tidy_script, "_": _tidy_script, "⊤": _raise_transpose}
