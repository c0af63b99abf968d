"""What a written name stands for: a bound variable, a declared symbol, a constant, or nothing."""

import difflib
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache

from grader.expr import operations as ops
from grader.expr.errors import Misfit, ShapeError, Span, UnknownSymbol, Unreadable
from grader.expr.latex import latex
from grader.expr.letters import ACCENTS, letter_latex
from grader.expr.operators.arrays import DIAGONAL
from grader.expr.operators.binders import STACK
from grader.expr.operators.complex_numbers import CONJUGATE
from grader.expr.operators.conditions import AND, AT_MOST, EQUAL, INDICATOR
from grader.expr.operators.functions import PI, E
from grader.expr.operators.sizes import as_size, is_length, size_node
from grader.expr.rewriting import abbreviated
from grader.expr.symbols import HOLE, SCALAR, Shape, Symbol, described
from grader.expr.tree import Binder, Bound, Name, Node, Op, number, reached
from grader.parsing import binders, shorthand, slices
from grader.parsing.context import Context
from grader.parsing.syntax import Syntax
from grader.parsing.tree_faults import TreeFault

_LOOKALIKES = ("ξζε", "ηn", "αa", "wωW", "γry", "φψθ", "μu", "νv", "ρp", "σΣ", "kκ", "xχX")


def named(context: Context, syntax: Syntax, arguments: Sequence[Node] = ()) -> Node:
    if len(syntax.parts) == 1 and syntax.parts[0].separators == (":",):
        return _stretch(context, named(context, replace(syntax, parts=())), *map(context.value, syntax.parts[0].parts))
    symbol, indices = syntax.token.symbol, _indices(context, syntax)
    own = context.scope.get(syntax.text)
    if own is not None and not (indices and ops.is_scalar(own)):
        return context.entry(own, indices)
    if symbol is None:
        return _undeclared(context, syntax, indices)
    if symbol.role == "joint":
        raise Unreadable(TreeFault.ARGUMENT_NEEDED, syntax.span)
    if any(map(slices.is_mark, indices[: len(symbol.over)])):
        raise Unreadable(TreeFault.SLICE, syntax.span)
    if symbol.role == "barred":
        raise Misfit(TreeFault.BARRED_SYMBOL, syntax.span, name=symbol.name)
    count, indices = len(symbol.over), [*shorthand.implied_index(symbol, indices, context.table), *indices]
    if count and not indices and symbol.role == "macro" and len(symbol.parameters) == count <= 2:
        with suppress(ShapeError):
            return _by_its_entries(context, symbol)
    if len(indices) < count:
        return _whole_family(context, syntax, symbol)
    if symbol.role == "macro":
        return context.entry(context.expansion(symbol, [*indices[:count], *arguments]), indices[count:])
    if count == 1 and len(indices) == 2 and context.are_crossed(symbol, *indices):
        indices.reverse()
    for index, whole in zip(indices, symbol.over, strict=False):
        context.note_range(ops.scalar(index, "An index"), whole)
    node = Name(symbol, (*indices[:count], *arguments), _result_shape(symbol, arguments))
    return context.entry(node, indices[count:])


def _stretch(context: Context, vector: Node, first: Node, last: Node) -> Node:
    """`x_{a:b}`. Where its length depends on an index, the other entries are set to zero, which only a norm admits."""
    if not ops.is_vector(vector) or not all(map(ops.is_scalar, (first, last))):
        raise Unreadable(TreeFault.SLICE)
    index, whole = Bound(context.fresh("i")), ops.dims(vector.shape)[0]
    length = as_size(ops.add([last, ops.negated(first), number(1)]))
    if length is not None and is_length(length) and length != 1:
        entry = ops.entry(vector, [ops.add([index, first, number(-1)])])
    elif context.is_adding_up:
        length, inside = whole, AND(AT_MOST(first, index), AT_MOST(index, last))
        entry = ops.multiply(INDICATOR(inside), ops.entry(vector, [index]))
    else:
        raise Unreadable(TreeFault.SLICE)
    part = Binder(STACK, index.name, (number(1), size_node(length), entry), (length, 1))
    return abbreviated(f"{latex(vector)}_{{{latex(first)}:{latex(last)}}}", part)


def usual_arguments(context: Context, function: Syntax) -> list[Node]:
    """What `h` alone is applied to: the symbols that its parameters are named after, if there are such."""
    assert function.token.symbol
    symbols = [context.table.letter(name.partition("#")[0]) for name, _ in function.token.symbol.arguments]
    if all(symbol and not symbol.over and symbol.role == "free" for symbol in symbols):
        return [Name(symbol, (), symbol.shape) for symbol in symbols if symbol]
    return []


def _indices(context: Context, name: Syntax) -> list[Node]:
    # In `x_j^{(i)}` the sample is i and the component j.
    written = sorted(name.parts, key=lambda index: index.text != "^")
    return [context.value(item) for index in written for item in index.parts]


def _by_its_entries(context: Context, macro: Symbol) -> Node:
    """`p_i = …` defines the vector p, `A_{ij} = …` the matrix A, and `D_{ii} = …` a diagonal matrix."""
    letters = [name for name, _ in macro.parameters]

    def entry() -> Node:
        return context.expansion(macro, [context.scope[each] for each in letters])

    if len(set(letters)) == 1:
        vector = binders.stacked(context, letters[0], entry)
        return DIAGONAL(vector) if letters[1:] else vector
    return binders.tabled(context, letters, entry)


def _whole_family(context: Context, syntax: Syntax, symbol: Symbol) -> Node:
    """A family of numbers with one index, written without it, is the vector of its members."""
    if len(symbol.over) > 1 or symbol.shape != SCALAR or symbol.over[0].first != 1 or symbol.role == "macro":
        example = f"{symbol.name}^{{(i)}}" if symbol.style == "^" else f"{symbol.name}_{{{'ij'[: len(symbol.over)]}}}"
        raise Unreadable(TreeFault.INDEX_NEEDED, syntax.span, name=symbol.name, example=example)
    arguments = [each for each in context.table.symbols if each.domain.range == symbol.over[0] and not each.dummy]
    if context.is_averaging and symbol.style == "(" and len(arguments) == 1:
        # `E[f]` is short for `E[f(x)]`.
        return Name(symbol, (Name(arguments[0], (), SCALAR),), SCALAR)
    is_alike = symbol.law and not any(isinstance(each, Bound) for each in reached(*symbol.law.parameters))
    if is_alike and context.is_averaging and context.choices.preferred([False, True]):
        # In `Var(X) / n` it is any one of the members.
        return Name(symbol, (number(1),), SCALAR)
    with context.binding("i") as variable:
        last = symbol.over[0].last
        member = Name(symbol, (Bound(variable),), SCALAR)
        return Binder(STACK, variable, (number(1), size_node(last), member), (last, 1))


def _result_shape(symbol: Symbol, arguments: Sequence[Node]) -> Shape:
    shapes, wanted = [argument.shape for argument in arguments], [shape for _, shape in symbol.arguments]
    entrywise = wanted == [SCALAR] and symbol.shape == SCALAR
    if symbol.acts == "scalar" and shapes:
        return SCALAR
    if len(shapes) == 1 and (symbol.role == "unknown" or entrywise):
        return shapes[0]
    if shapes != wanted or symbol.role == "unknown":
        takes, has = (" and ".join(map(described, each)) for each in (wanted, shapes))
        raise ShapeError(TreeFault.ARGUMENT_SHAPES, name=symbol.name, takes=takes or "one argument", has=has)
    return symbol.shape


def _undeclared(context: Context, syntax: Syntax, indices: Sequence[Node]) -> Node:
    letter = syntax.text
    if letter in slices.MARKS:
        return slices.MARKS[letter]
    plain = context.table.letter(letter.removesuffix(ACCENTS["bar"]))
    if plain and plain.body and context.table.has_complex and not plain.parameters:
        return context.entry(CONJUGATE(Name(plain, (), plain.shape)), indices)
    if letter in ("e", "π"):
        return E() if letter == "e" else PI()
    if letter == "δ" and len(indices) == 2 and not any(map(slices.is_mark, indices)):
        return Op(INDICATOR, (Op(EQUAL, tuple(indices)),))
    if syntax.token.word.lower() == "nan":
        raise Misfit(TreeFault.NOT_FINITE, syntax.span)
    if binders.infinite_sign(syntax):
        raise Unreadable(TreeFault.INFINITY_INSIDE, syntax.span)
    if context.table.open and letter != "⊤":
        return Name(open_symbol(letter), (), SCALAR)
    word = syntax.token.word if len(letter) == 1 and letter.isascii() else ""
    raise _unknown(context, letter if len(word) == 2 and _lookalikes(context, letter) else word or letter, syntax.span)


def _lookalikes(context: Context, letter: str) -> list[str]:
    alike = [each for letters in _LOOKALIKES if letter in letters for each in letters]
    return [symbol.name for each in alike if (symbol := context.table.letter(each))]


def _unknown(context: Context, word: str, span: Span) -> UnknownSymbol:
    symbols = [symbol for symbol in context.table.by_spelling.values() if symbol.role != "barred"]
    known = list(dict.fromkeys(symbol.name.replace(HOLE, "i") for symbol in symbols))
    if not known:
        return UnknownSymbol(TreeFault.NO_SYMBOLS, span, name=word)
    recased = context.table.letter(word.swapcase())
    near = ([recased.name] if recased else []) + _lookalikes(context, word)
    near = [name for name in near if name in known] or difflib.get_close_matches(word, known, 1, 0.5)
    shown = letter_latex(word) if len(word) == 1 else word
    listed = ", ".join(f"${name}$" for name in known)
    if near:
        return UnknownSymbol(TreeFault.MISTAKEN_SYMBOL, span, name=shown, near=near[0], known=listed)
    return UnknownSymbol(TreeFault.UNKNOWN_SYMBOL, span, name=shown, known=listed)


@lru_cache(maxsize=4096)
def open_symbol(text: str) -> Symbol:
    letter, _, subscript = text.partition("_")
    return Symbol(letter_latex(letter) + (f"_{{{subscript}}}" if subscript else ""), ())
