"""What people leave out or name otherwise. These readings are tried only for a formula that has no meaning as it is."""

from collections.abc import Sequence
from dataclasses import replace

from grader.expr.symbols import SCALAR, Table
from grader.expr.tree import Name, Node, Symbol
from grader.lexing.lexemes import Lexeme, joined_text, mark, text_at
from grader.lexing.names import letters
from grader.parsing.tokens.indices import script_end

_COUNTS = "nNmM"


def with_sigma_for_sum(lexemes: Sequence[Lexeme], table: Table) -> list[Lexeme]:
    r"""`\sum^{-1}` is the inverse of Σ, where the problem has one."""
    out = list(lexemes)
    for at, lexeme in enumerate(lexemes if table.letter("Σ") else ()):
        script = joined_text(lexemes[at + 1 : script_end(lexemes, at + 2)]).replace("{", "").replace("}", "")
        if lexeme.text == "∑" and script in ("^-1", "^-T", "^-⊤"):
            out[at] = replace(lexeme, kind="letter", text="Σ")
    return out


def without_step_marks(lexemes: Sequence[Lexeme], table: Table) -> list[Lexeme]:
    """In an update rule, `θ^{(t)}` and `θ^{old}` are the present θ."""
    out: list[Lexeme] = []
    at = 0
    while at < len(lexemes):
        end = script_end(lexemes, at + 1)
        script = joined_text(lexemes[at:end]).replace("{", "").replace("}", "")
        is_mark = script in ("^old", "^(old)") or (script == "^(t)" and not table.letter("t"))
        out += [] if is_mark else [lexemes[at]]
        at = end if is_mark else at + 1
    return out


def with_sample_index(lexemes: Sequence[Lexeme], table: Table) -> list[Lexeme]:
    r"""Statisticians write `\sum x y` for `\sum_i x_i y_i`, where only one index could be meant."""
    indices = [each for each in table.symbols if each.dummy and each.domain.range]
    cut = letters(lexemes)
    sums = [at for at, each in enumerate(cut) if each.text == "∑"]
    if len(indices) != 1 or not sums or any(each.text == indices[0].name for each in cut if len(each.word) < 2):
        return list(lexemes)
    out = list(cut)
    for at in reversed(range(sums[0], len(cut))):
        family = table.letter(cut[at].text) if cut[at].kind == "letter" and len(cut[at].word) < 3 else None
        if family and family.over == (indices[0].domain.range,) and text_at(cut, at + 1) != "_":
            out[at + 1 : at + 1] = [mark("_", cut[at]), replace(cut[at], text=indices[0].name, word="")]
    return out


def own_counts(table: Table) -> dict[str, Node]:
    """If one size counts the samples, then n, N, m and M all stand for it, unless they are declared."""
    sizes = {each.over[0].last for each in table.symbols if each.over and each.role == "free"}
    counts = [size for size in sizes if isinstance(size, Symbol) and size.name in _COUNTS]
    if len(counts) != 1:
        return {}
    return {letter: Name(counts[0], (), SCALAR) for letter in _COUNTS if not table.letter(letter)}


def implied_index(family: Symbol, written: Sequence[Node], table: Table) -> list[Node]:
    """In a question about the sample i, `x` and `x_j` may be short for `x^{(i)}` and `x^{(i)}_j`."""
    if not table.implies_indices or len(family.over) != 1:
        return []
    indices = [each for each in table.symbols if each.domain.range == family.over[0] and not each.dummy]
    is_component = all(isinstance(each, Name) and each.symbol.domain.range != family.over[0] for each in written)
    return [Name(indices[0], (), SCALAR)] if len(indices) == 1 and is_component else []
