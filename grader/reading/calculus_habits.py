"""Ways of writing derivatives that only a derivation's start makes clear, such as a prime on a bracket."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from grader.expr.latex import latex
from grader.expr.operators.arrays import ENTRY
from grader.expr.operators.binders import DERIVATIVE, LET
from grader.expr.shapes import dims
from grader.expr.symbols import SCALAR, Dim, Domain, Range, Symbol, Table
from grader.expr.tree import Name, Node, is_op
from grader.lexing.lexemes import Lexeme, group_end, mark, opens
from grader.lexing.names import letters, spelling_of
from grader.lexing.scanner import scan

_DIFFERENTIALS = ("∂", "d", "δ")


def made(text: str, near: Lexeme) -> list[Lexeme]:
    """Lexemes that the page does not have. A fault in them points at `near`."""
    return [replace(each, start=near.start, end=near.end, maths=near.maths) for each in scan(text)]


def differentiated(body: Sequence[Lexeme], variable: str) -> list[Lexeme]:
    above = made(r"\frac{\partial}", body[0])
    return [*above[:-1], *body, above[-1], *made(rf"{{\partial {variable}}}", body[-1])]


def with_primes_as_derivatives(lexemes: Sequence[Lexeme], start: Node, table: Table) -> list[Lexeme]:
    """Read `(1 + x)'`, and `u'` for a defined `u`, as derivatives by the start's variable. Else return nothing."""
    if not is_op(start, LET, DERIVATIVE) or not any(each.text == "'" for each in lexemes):
        return []
    if (variable := start.args[1 if is_op(start, DERIVATIVE) else 0]).shape != SCALAR:
        return []
    out: list[Lexeme] = []
    openings = {}
    cut, is_changed = _without_variable(letters(lexemes), latex(variable), table), False
    primed = None
    for at, lexeme in enumerate(cut):
        if lexeme.text == "'" and primed is not None:
            out[primed:] = differentiated([mark("(", lexeme), *out[primed:], mark(")", lexeme)], latex(variable))
            is_changed = True
            continue
        if opens(lexeme) and lexeme.text != "{" and not (at and _takes_argument(cut[at - 1], table)):
            openings[group_end(cut, at)] = len(out)
        symbol = table.letter(lexeme.text)
        is_defined = symbol is not None and symbol.role in ("defined", "macro") and not symbol.parameters
        primed = len(out) if is_defined else openings.get(at)
        out.append(lexeme)
    return out if is_changed else []


def _without_variable(lexemes: list[Lexeme], variable: str, table: Table) -> list[Lexeme]:
    """In `L'(w)` the bracket only says what the defined L varies with."""
    argument = ["'", "(", *(each.text for each in scan(variable)), ")"]
    for at in reversed(range(1, len(lexemes))):
        symbol = table.letter(lexemes[at - 1].text)
        is_defined = symbol is not None and symbol.role == "defined" and not symbol.parameters
        if is_defined and [each.text for each in lexemes[at : at + len(argument)]] == argument:
            lexemes = [*lexemes[: at + 1], *lexemes[at + len(argument) :]]
    return lexemes


def _takes_argument(lexeme: Lexeme, table: Table) -> bool:
    symbol = table.letter(lexeme.text)
    return symbol.callable if symbol and len(lexeme.word) < 3 else lexeme.kind == "letter"


def indices_of_entries(lexemes: Sequence[Lexeme], start: Node, table: Table) -> Iterator[Symbol]:
    """The letters by which a page names one entry of a gradient, as the `k` of `∂f/∂x_k`, if they are not declared."""
    if not (is_op(start, DERIVATIVE) and isinstance(variable := start.args[1], Name) and variable.shape != SCALAR):
        return
    sizes = dims(variable.shape)
    found: dict[str, Dim] = {}
    texts = [each.text for each in letters(lexemes) if each.text not in ("{", "}", ",")]
    for at, text in enumerate(texts):
        if text == "∂" and texts[at + 1 : at + 3] == [variable.symbol.spellings[0][0], "_"]:
            found |= dict(zip(texts[at + 3 : at + 3 + len(sizes)], sizes, strict=False))
    for place, (letter, size) in enumerate(found.items()):
        if letter.isalpha() and not table.letter(letter):
            yield Symbol(letter, ((letter,),), domain=Domain("index", range=Range(1, size)), dummy=True, place=place)


def by_entry(line: Node) -> Node:
    """`(∇f)_k` as `∂f/∂x_k`. Any other line is returned as it is."""
    if not (is_op(line, ENTRY) and is_op(gradient := line.args[0], DERIVATIVE) and gradient.args[0].shape == SCALAR):
        return line
    return DERIVATIVE(gradient.args[0], ENTRY(gradient.args[1], *line.args[1:]))


def with_chain_rule_undone(lexemes: Sequence[Lexeme]) -> list[Lexeme]:
    """Write `∂L/∂a · ∂a/∂w` as `∂L/∂w`, which it is whatever `a` names. For any other line return nothing."""
    fractions: list[tuple[Sequence[Lexeme], Sequence[Lexeme]]] = []
    cut, at = letters(lexemes), 0
    while at < len(cut):
        if cut[at].text in ("·", "×", "*"):
            at += 1
            continue
        if cut[at].text != "\\frac" or (middle := group_end(cut, at + 1) + 1) >= len(cut):
            return []
        end = group_end(cut, middle) + 1
        fractions.append((cut[at + 1 : middle], cut[middle:end]))
        at = end
    if len(fractions) < 2 or not all(
        len(side) > 3 and side[1].text in _DIFFERENTIALS for each in fractions for side in each
    ):
        return []
    for order in (fractions, fractions[::-1]):
        if all(spelling_of(first[1]) == spelling_of(second[0]) for first, second in pairwise(order)):
            return [cut[0], *order[0][0], *order[-1][1]]
    return []
