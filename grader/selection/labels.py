"""Whether a statement's label names what is asked for."""

import re
from collections.abc import Sequence
from dataclasses import replace
from enum import IntEnum
from itertools import takewhile

from grader.expr.letters import ACCENTS
from grader.expr.symbols import Symbol, Table
from grader.extraction.asked import Asked
from grader.extraction.quantities import SQUARED, Named, Quantity, quantity_of, statistic_named, statistic_of
from grader.extraction.statements import Statement
from grader.immutable import immutable
from grader.language.lexicon import words
from grader.lexing.heads import is_bare_name
from grader.lexing.lexemes import Lexeme, group_end, joined_text, mark, top_level
from grader.lexing.vocabulary import FUNCTIONS
from grader.selection.relatives import has_other_arguments, inner_parts, is_function_of

_INVERTIBLE = ("log", "ln", "exp")
_ENCLOSING = ("\\frac", "sqrt")
_LONGEST_SCALED = 30
"""In lexemes."""
_IS_TRUE = re.compile(r"=(?:T|[Tt]rue)(?=[|)])")
"""`P(A | B)` may stand for `P(A = T | B)`."""
_MOMENTS = {"mean", "variance", "covariance"}
_OF_MATRICES = {"rank", "determinant", "trace"}


class Fit(IntEnum):
    OTHER = 0
    """It names something else."""
    UNKNOWN = 1
    LOOSE = 2
    r"""It differs in a way that rarely matters, as `\hat\theta_{MLE}` does from `\theta`."""
    EXACT = 3


@immutable
class Label:
    fit: Fit
    is_transposed: bool = False
    indices: str = ""
    """The letters by which it gives an entry, as `H_{jk}` does, or that stand for the question's own index."""
    asked_indices: str = ""
    """The question's own, where it asks for an entry."""
    case: Sequence[Lexeme] = ()
    r"""The condition under which it is what is asked for, as in `u_{w \ne o}`."""
    is_last: bool = False
    """Whether it ends its chain."""
    has_other_argument: bool = False
    """As `E(X^2)` has where `E(X)` is asked for. A student who counts layers in another way may still mean that."""
    is_at_a_point: bool = False
    """Whether it is evaluated somewhere, and what is asked for is not, or the other way round."""


_RELATED = Label(Fit.OTHER, has_other_argument=True)
"""It names something else, but so nearly what is asked for that a value under it may be meant as the answer."""


def label_of(statement: Statement, asked: Asked, table: Table) -> Label:
    """A label is the first member of a chain or, failing that, its second or its last."""
    members, signs = statement.chain.members, statement.chain.signs
    if not signs or signs[0].text != "=" or not (asked.quantities or asked.siblings):
        return Label(Fit.UNKNOWN)
    first, *others = (_label(member, asked, table) if member else Label(Fit.UNKNOWN) for member in members[:-1][:2])
    is_shared = is_bare_name(members[0]) and len(members) > 2 and signs[1].text == "="
    if first.fit is Fit.OTHER and is_shared and names_exactly(members[1], asked):
        # As in `w_1 = w_2 = 3`.
        return others[0]
    if first.fit is not Fit.UNKNOWN:
        return first
    # In `a + b = x` the label stands last.
    is_name = is_bare_name(members[-1]) and quantity_of(members[-1]).name
    if not is_bare_name(members[0]) and (is_name or (members[-1] and names_exactly(members[-1], asked))):
        others.append(replace(_label(members[-1], asked, table), is_last=True))
    return next((each for each in others if each.fit > Fit.UNKNOWN and not each.indices), first)


def names_exactly(lexemes: Sequence[Lexeme], asked: Asked) -> bool:
    """Whether it is written just as the question writes what it asks for."""
    text = quantity_of(lexemes).text if len(lexemes) < _LONGEST_SCALED and asked.quantities else None
    return any(each.text == text for each in asked.quantities)


def spoken_label(subject: Statement, asked: Asked, table: Table) -> Label:
    """The label that `subject` gives to the value after it, in "$w$ is 3" or "the rank of $A$ is 3"."""
    *_, noun, preposition = "", "", *subject.before
    if preposition in words.scales or (
        preposition in words.of and noun in words.changes_what_follows and not statistic_named(noun)
    ):
        return Label(Fit.OTHER)
    given = quantity_of(subject.lexemes)
    if preposition in words.of and len(noun) > 3 and (statistic := statistic_named(noun)):
        given = statistic_of(statistic, subject.lexemes)
    elif given.name and not given.by and _is_variable(subject, asked):
        given = Quantity(f"∂/∂{given.text}", None, (given.name,))
    elif not (given.name or given.by or given.statistic) or (
        preposition in words.preposition and noun not in words.value_noun and subject.next_word != ":"
    ):
        return Label(Fit.UNKNOWN)
    label = _label(subject.lexemes, asked, table, given)
    return replace(label, fit=min(label.fit, Fit.LOOSE))


def _is_variable(subject: Statement, asked: Asked) -> bool:
    """Whether it is what a derivative is taken by, as in "with respect to w" and, under such a question, "For w:"."""
    is_asked = any(len(each.by) == 1 and each.by[0] for each in asked.quantities)
    return is_asked and (words.respect.among(subject.before[-2:]) or subject.next_word == ":")


def with_entry_indices(label: Label, statement: Statement, table: Table, axes: int) -> Label:
    """Where an array is asked for, `H_{jk} = … x_j x_k` gives its entries, whatever H is."""
    if label.fit is not Fit.UNKNOWN or not statement.label:
        return label
    name = quantity_of(statement.chain.members[0]).name
    if not (name and _are_indices(name, table) and len(set(name.subscript)) == len(name.subscript) == axes):
        return label
    if axes == 1 and (index := table.letter(name.subscript)) and not index.dummy:
        return label
    used = "".join(each.text for each in statement.chain.members[-1] if len(each.text) <= 2)
    return replace(label, indices=name.subscript) if set(name.subscript) <= set(used) else label


def is_adjoint(statement: Statement, asked: Asked) -> bool:
    """Whether its label is `w̄` or `dw`, as backpropagation calls the derivative by w that is asked for."""
    name = quantity_of(statement.chain.members[0]).name if statement.has_sign("=") else None
    variables = [each.by[0] for each in asked.quantities if len(each.by) == 1]
    return name is not None and any(
        each
        and name.subscript == each.subscript
        and (name.base, name.marks) in ((each.base, ACCENTS["bar"]), (f"d{each.base}", ""))
        for each in variables
    )


def _label(lexemes: Sequence[Lexeme], asked: Asked, table: Table, given: Quantity | None = None) -> Label:
    if lexemes[0].text == "(" and group_end(lexemes, 0) == len(lexemes) - 1 and names_exactly(lexemes[1:-1], asked):
        return Label(Fit.EXACT)
    given = given or quantity_of(lexemes)
    own = [_compared(given, each, table, lexemes[0]) for each in asked.quantities]
    best = max(own, key=lambda each: each.fit, default=Label(Fit.UNKNOWN))
    if best.fit is Fit.EXACT and not best.indices:
        return best
    unscaled = _without_factor(lexemes) if best.fit is Fit.UNKNOWN else ()
    if unscaled and _label(unscaled, asked, table).fit > Fit.UNKNOWN:
        return Label(Fit.OTHER)
    if best.fit is Fit.UNKNOWN and any(_is_built_from(lexemes, each, table) for each in asked.quantities):
        return _RELATED
    if best.fit is Fit.UNKNOWN and (_is_inverse(lexemes, asked) or _is_other_symbol(given, asked, table)):
        return _RELATED
    theirs = [_compared(given, each, table, lexemes[0]) for other in asked.siblings for each in other.quantities]
    is_theirs = any(each.fit > max(best.fit, Fit.UNKNOWN) and not each.indices for each in theirs)
    # `2 θ = …` and `θ / (1 - θ) = …` are still to be solved for θ.
    # A declared symbol that only the question's text names may be one that the answer is in terms of.
    plain = [each for each in asked.quantities if each.name and each.text == each.name.base]
    plain = [each for each in plain if not table.letter(each.text)]
    names = [each.name.base for each in asked.quantities[: len(asked.names)] or plain if each.name and not each.by]
    is_named = bool(given.by or given.argument or (given.name and not given.name.base.endswith(SQUARED)))
    is_named |= joined_text(lexemes[:2]).startswith("argm")
    is_unsolved = not is_named and any(each.text in names for _, each in top_level(lexemes))
    is_unsolved &= lexemes[0].text not in FUNCTIONS or lexemes[0].text in _INVERTIBLE
    is_unsolved |= lexemes[0].text in _ENCLOSING and not given.by and any(_bare(each) in names for each in lexemes)
    return Label(Fit.OTHER) if is_theirs or (is_unsolved and best.fit is Fit.UNKNOWN) else best


def _bare(letter: Lexeme) -> str:
    return letter.text.removesuffix(ACCENTS["hat"])


def _is_inverse(label: Sequence[Lexeme], asked: Asked) -> bool:
    """As `H^{-1}` is, under a question that speaks of no inverse."""
    is_asked = "-1" in asked.text + "".join(asked.names) or words.inverse.among(asked.words)
    return bool(re.fullmatch(r"\w\^[{(]?-1[})]?", joined_text(label))) and not is_asked


def _is_other_symbol(given: Quantity, asked: Asked, table: Table) -> bool:
    """Whether it is one declared symbol, and the author names another as what is asked for."""

    def symbol(quantity: Quantity) -> Symbol | None:
        return table.letter(quantity.name.base) if quantity.name and not (quantity.by or quantity.argument) else None

    ours, theirs = symbol(given), list(map(symbol, asked.quantities[: len(asked.names)]))
    return bool(ours and theirs) and all(each and each is not ours for each in theirs)


def _is_built_from(label: Sequence[Lexeme], wanted: Quantity, table: Table) -> bool:
    if wanted.name and wanted.text == wanted.name.base:
        return is_function_of(label, wanted.text)
    # Most labels lack one of its letters, and need not be taken apart.
    names = [each.base for each in (wanted.name, *wanted.by) if each] or filter(str.isalpha, wanted.argument)
    if not all(name in joined_text(label).replace("ℓ", "l") for name in names):
        return False
    parts = (_compared(quantity_of(part), wanted, table, part[0]) for part in inner_parts(label))
    return any(each.fit is Fit.EXACT and not each.indices for each in parts)


def _without_factor(lexemes: Sequence[Lexeme]) -> Sequence[Lexeme]:
    """The `∇L` of `-∇L`, `2 ∇L` and `1 - ∇L`. Empty if nothing of the kind leads."""
    lead = len(list(takewhile(lambda each: each.kind == "number" or each.text in ("-", "·"), lexemes[:3])))
    may_be_bullet = lexemes[0].text == "-" and not lexemes[0].maths and any(each.spaced for each in lexemes[1:2])
    return lexemes[lead:] if lead and not may_be_bullet and len(lexemes) < _LONGEST_SCALED else ()


def _compared(given: Quantity, wanted: Quantity, table: Table, near: Lexeme) -> Label:
    if given.text == wanted.text:
        return Label(Fit.EXACT)
    if given.outline == wanted.outline != "" and not (given.name and wanted.name):
        return Label(Fit.LOOSE)
    if given.argument and given.text == _IS_TRUE.sub("", wanted.text, count=1):
        return Label(Fit.LOOSE)
    if _is_conditioned_otherwise(given, wanted) or has_other_arguments(given, wanted):
        return _RELATED
    if (fit := _of_statistics(given, wanted)) is not None:
        return Label(fit)
    if given.name and wanted.name and given.name.base == wanted.name.base + SQUARED and not (given.by or wanted.by):
        return Label(Fit.OTHER)
    if given.name and wanted.name and given.name.base + SQUARED == wanted.name.base and not (given.by or wanted.by):
        return _RELATED
    # As `p(y = 0)` does from `p(y = 1)`.
    if (
        not (given.name or wanted.name)
        and wanted.text
        and re.sub(r"\d", "", given.text) == re.sub(r"\d", "", wanted.text)
    ):
        return Label(Fit.OTHER)
    if len(given.by) != len(wanted.by):
        is_same_function = given.name and wanted.name and given.name.base == wanted.name.base
        return Label(Fit.OTHER if is_same_function or (given.by and wanted.by) else Fit.UNKNOWN)
    if wanted.by:
        label = _of_derivatives(given, wanted, table, near)
    elif given.name and wanted.name and _is_same_base(given.name, wanted.name):
        ours, theirs = _aligned(given.name, wanted.name)
        if ours.layer.isdigit() and theirs.layer.isdigit() and ours.layer != theirs.layer:
            return _RELATED
        label = _of_names(ours, theirs, table, near)
    else:
        return Label(Fit.UNKNOWN)
    if _has_other_argument(given, wanted):
        label = replace(label, fit=min(label.fit, Fit.LOOSE), has_other_argument=True)
    if given.point and not wanted.point and all(_is_index(each.text, table) for each in given.point[::2]):
        label = replace(label, case=given.point)
    elif joined_text(given.point) != joined_text(wanted.point):
        label = replace(label, fit=min(label.fit, Fit.LOOSE), is_at_a_point=True)
    return replace(label, is_transposed=given.is_transposed != wanted.is_transposed)


def _is_conditioned_otherwise(given: Quantity, wanted: Quantity) -> bool:
    """As `P(B|A)` and `P(A, B)` are beside `P(A|B)`. With other letters it may only name the events in its own way."""
    if "|" not in wanted.argument or not given.argument or given.text[0] != wanted.text[0]:
        return False
    ours, theirs = ([set(filter(str.isalpha, side)) for side in each.argument.split("|")] for each in (given, wanted))
    return set().union(*ours) == set().union(*theirs) and ours != theirs


def _of_statistics(given: Quantity, wanted: Quantity) -> Fit | None:
    """How `E[X]` and `Var(X)` fit what is asked for. None if their being statistics does not settle it."""
    if given.statistic != wanted.statistic:
        both = {given.statistic, wanted.statistic}
        return Fit.OTHER if both <= _MOMENTS or both <= _OF_MATRICES else None
    if given.statistic and given.argument.lower() == wanted.argument.lower():
        is_same = _subscript(given) == _subscript(wanted) or not (given.name and wanted.name)
        return Fit.EXACT if is_same else None
    return Fit.OTHER if given.statistic in _MOMENTS and _is_other_variable(given, wanted) else None


def _is_other_variable(given: Quantity, wanted: Quantity) -> bool:
    """As `Y` and `X^2` are beside `X`. A longer argument may only spell `X` out."""
    ours, theirs = given.argument, wanted.argument
    return len(theirs) == 1 and theirs.isupper() and (len(ours) == 1 or ours == f"{theirs}^2")


def _subscript(quantity: Quantity) -> str:
    return quantity.name.subscript if quantity.name else ""


def _has_other_argument(given: Quantity, wanted: Quantity) -> bool:
    """`f(z)` may be `f(x)` with its variable renamed. `E(Y)` is not `E(X)`, and nor is `L(w_1)` `L(w_2)`."""
    if not (given.argument and wanted.argument) or given.argument.lower() == wanted.argument.lower():
        return False
    return bool(wanted.statistic) or re.sub(r"\d", "", given.argument) == re.sub(r"\d", "", wanted.argument)


def _is_same_base(one: Named, other: Named) -> bool:
    return (
        one.base == other.base
        or {one.base, other.base} == {"w", "ω"}
        or (one.is_word and one.base.lower() == other.base.lower())
    )


def _of_derivatives(given: Quantity, wanted: Quantity, table: Table, near: Lexeme) -> Label:
    fit, indices, asked_indices = Fit.EXACT, given.entry, ""
    case: Sequence[Lexeme] = ()
    for ours, theirs in zip(given.by, wanted.by, strict=True):
        if ours is None or theirs is None:
            fit = min(fit, Fit.LOOSE)
            indices += ours.subscript if ours and _are_indices(ours, table) else ""
            continue
        if not _is_same_base(ours, theirs) or (_accent(ours) != _accent(theirs)):
            return Label(Fit.OTHER)
        ours, theirs = _aligned(_with_index_lowered(ours, theirs), theirs)
        if len(given.by) == 1 and _is_other_layer(ours, theirs):
            return _RELATED
        variable = _of_names(replace(ours, marks=""), replace(theirs, marks=""), table, near)
        fit, case = min(fit, variable.fit), variable.case or case
        indices, asked_indices = indices + variable.indices, asked_indices + variable.asked_indices
    if wanted.name and not given.name and is_function_of(given.body, wanted.name.base):
        return _RELATED
    if not (given.name and wanted.name):
        fit = min(fit, Fit.LOOSE)
    elif given.name.base.lower() != wanted.name.base.lower():
        # The loss may go by another letter, but not by one that the problem has given to something else.
        symbols = [table.by_first.get(each.base.lower(), []) for each in (given.name, wanted.name)]
        is_alias = any(one is other for _, one in symbols[0] for _, other in symbols[1])
        is_taken = any(spelling[0] == given.name.base for spelling, _ in symbols[0])
        fit = min(fit, Fit.OTHER if is_taken and not is_alias else Fit.LOOSE)
    elif _is_other_layer(*_aligned(given.name, wanted.name)):
        return _RELATED
    elif _are_indices(given.name, table) and not wanted.name.subscript and len(wanted.by) == len(indices) == 1:
        indices = given.name.subscript + indices
    return Label(fit, indices=indices, asked_indices=asked_indices, case=case)


def _with_index_lowered(given: Named, wanted: Named) -> Named:
    """Some write the entries of w as `w^j`."""
    is_raised = given.marks in ("i", "j", "k") and not (given.subscript or wanted.marks)
    return replace(given, subscript=given.marks, marks="") if is_raised else given


def _aligned(given: Named, wanted: Named) -> tuple[Named, Named]:
    """Both with their layer in one place, if one is written as `W_1` and the other as `W^{(1)}`."""

    def raised(name: Named, other: Named) -> Named:
        is_layer = name.subscript.isdigit() or name.subscript[:1] == other.layer[:1]
        if name.layer or not other.layer or not is_layer or name.subscript == other.subscript:
            return name
        return replace(name, subscript="", marks=f"{name.marks}({name.subscript})")

    return raised(given, wanted), raised(wanted, given)


def _is_other_layer(given: Named, wanted: Named) -> bool:
    """As `W^{(2)}` is beside `W^{(1)}`, `W^{(l)}` beside `W^{(l-1)}`, and `σ^2` beside σ."""
    ours, theirs = given.layer, wanted.layer
    if not (ours and theirs):
        return "2" in (given.marks, wanted.marks)
    return ours.lower() != theirs.lower() and ((ours + theirs).isdigit() or ours[0].lower() == theirs[0].lower())


def _accent(name: Named) -> str:
    return "".join(each for each in name.marks if "\u0300" <= each <= "\u036f")


def _of_names(given: Named, wanted: Named, table: Table, near: Lexeme) -> Label:
    """Both have one base."""
    fit = Fit.EXACT if given.marks == wanted.marks else Fit.LOOSE
    if given.subscript == wanted.subscript:
        tags = {"".join(filter(str.isalpha, each.marks)) for each in (given, wanted)}
        return Label(fit, case=given.case, has_other_argument=len(tags - {""}) > 1)
    is_entry, wants_entry = _are_indices(given, table), _are_indices(wanted, table)
    if wants_entry and is_entry and len(given.subscript) == len(wanted.subscript):
        index = table.letter(given.subscript)
        if index and index.domain.kind == "index" and not index.dummy:
            letters = [replace(near, kind="word", text=each.subscript) for each in (wanted, given)]
            return Label(Fit.LOOSE, case=[letters[0], mark("=", near), letters[1]])
        return Label(Fit.LOOSE, indices=given.subscript, asked_indices=wanted.subscript)
    if wants_entry and given.subscript[1:2] == "_" and len(given.subscript) == 3 and len(wanted.subscript) == 1:
        return Label(Fit.LOOSE, indices=given.subscript, asked_indices=wanted.subscript)
    if is_entry and wanted.subscript.isdigit() and len(given.subscript) == 1:
        return Label(Fit.LOOSE, indices=given.subscript, asked_indices=wanted.subscript)
    if wants_entry and not given.subscript:
        return Label(Fit.LOOSE, asked_indices=wanted.subscript)
    if is_entry and not wanted.subscript:
        return Label(Fit.LOOSE, indices=given.subscript)
    if not given.subscript and not wanted.subscript.isalnum():
        return Label(Fit.LOOSE)
    # A word in a subscript, such as `MLE` or `new`, only describes.
    short, long = sorted((given.subscript.lower(), wanted.subscript.lower()), key=len)
    rest = long.removeprefix(short)
    only_describes = long.startswith(short) and len(rest) != 1 and not any(map(str.isdigit, rest))
    return Label(Fit.LOOSE if only_describes else Fit.OTHER)


def _are_indices(name: Named, table: Table) -> bool:
    """Whether its subscript is one or two small letters, and no part of a declared name such as `v_c`."""
    letters = name.subscript
    is_declared = (name.base, "_", *letters) in table.by_spelling and not _is_index(letters, table)
    return 0 < len(letters) <= 2 and letters.isascii() and letters.isalpha() and letters.islower() and not is_declared


def _is_index(letter: str, table: Table) -> bool:
    symbol = table.letter(letter)
    return bool(symbol and symbol.domain.kind == "index")
