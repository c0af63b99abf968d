"""Building one term from its flat run of factors.

The grammar cannot tell `f(x)` from a product, nor how far `\\sum`, `\\nabla` or a `\\log` without brackets reaches.
That depends on the symbols and their shapes, and is decided here.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace

from grader.expr import catalogue
from grader.expr import operations as ops
from grader.expr.errors import NotationError, Unreadable
from grader.expr.laws import BY_WORD
from grader.expr.operators.arrays import DIAGONAL, MEAN, SOFTMAX, TOTAL
from grader.expr.operators.basic import NEGATIVE, POWER, QUOTIENT
from grader.expr.operators.binders import EXPECTATION, MAX_OVER, MIN_OVER, PROD, SUM
from grader.expr.operators.functions import BINOMIAL, EXP, FACTORIAL, LOG, LOGARITHM, SQRT
from grader.expr.operators.piecewise import MAX, MIN
from grader.expr.tree import Binder, Bound, Node, Number, Op, Operator, is_number, is_op, number, walk
from grader.lexing.lexemes import BOLD, ENTRYWISE
from grader.lexing.numpy_options import ALONG, EINSUM
from grader.parsing import arrays, axes, binders, calculus, derivatives, dots
from grader.parsing.context import Context
from grader.parsing.probability import chance, distributions, information
from grader.parsing.products import TENSOR_PRODUCTS, Factor, ambiguity, other_meanings, product
from grader.parsing.runs import Reader, Run, bracket_at, rest, script
from grader.parsing.scripts import scripted
from grader.parsing.sum_indices import bare_name, loose_letters
from grader.parsing.syntax import Syntax, peeled
from grader.parsing.syntax_faults import SyntaxFault
from grader.parsing.tree_faults import TreeFault

_READERS: dict[str, Reader] = {
    "∫": calculus.integral,
    "lim": calculus.limit,
    **dict.fromkeys(("argmin", "argmax"), calculus.optimum),
    "P": chance.probability,
    **dict.fromkeys(("KL", "H", "I"), information.read),
    **dict.fromkeys(BY_WORD, distributions.read),
    **dict.fromkeys((ALONG, EINSUM), axes.read_call),
    "where": arrays.where,
    **dict.fromkeys(("concatenate", "hstack", "vstack"), arrays.concatenated),
}
"""The functions that read their own arguments."""
_BIG = {"∑": SUM, "∏": PROD, MAX.name: MAX_OVER, MIN.name: MIN_OVER}


def term(context: Context, run: Run) -> Node:
    factors = _factors(context, run)
    if len(run) == 2 and run[0].rule == "number" and _is_proper_fraction(context, peeled(run[1])):
        raise Unreadable(TreeFault.MIXED_NUMBER, run[1].span)
    return product(factors, context.table.loose_dot)


def _is_proper_fraction(context: Context, factor: tuple[Syntax, list[Syntax]]) -> bool:
    head, suffixes = factor
    if head.rule != "pair" or any(suffix.text != "%" for suffix in suffixes):
        return False
    match context.factor(head) if all(each.rule in ("pair", "group", "number") for each in head.walk()) else None:
        case Op(op, (Number(top), Number(bottom))):
            return op is QUOTIENT and top < bottom
    return False


def _dotted(context: Context, leading: list[Factor], run: Run) -> list[Factor]:
    """The factors of a product whose dots stand between `leading` and `run`."""
    following = _factors(context, run[bool(run) and run[0].rule == "times" and run[0].text in "·*×" :])
    if not following or any(each.sign not in ("", "·", "*", "×") for each in (*leading, following[0])):
        raise Unreadable(TreeFault.DOTS)
    nodes = dots.dotted_product(context, [each.node for each in leading], [following[0].node])
    return [*(Factor("·", node, following[0].span) for node in nodes), *following[1:]]


def _factors(context: Context, run: Run) -> list[Factor]:
    factors: list[Factor] = []
    at = 0
    while at < len(run):
        sign, negative = "", False
        while run[at].rule in ("times", "sign"):
            if run[at].rule == "times":
                sign = ENTRYWISE if (run[at].text, run[at].token.word) == ("*", ENTRYWISE) else run[at].text
            negative ^= run[at].text == "-"
            at += 1
        head, suffixes = peeled(run[at])
        if head.rule == "dots":
            return _dotted(context, factors, run[at + 1 :])
        if sign == "⊗":
            sign = context.choices.only(TENSOR_PRODUCTS, SyntaxFault.TENSOR_PRODUCT)
        if factors and not sign and head.rule == "number" == run[at - 1].rule and head.token.word != BOLD:
            raise Unreadable(TreeFault.ADJACENT_NUMBERS, head.span)
        if factors and not sign and _is_times(context, run, at) and at + 1 < len(run):
            sign, at = "×", at + 1
            head, suffixes = peeled(run[at])
        try:
            after_array = bool(factors) and sign in ("", "@") and not ops.is_scalar(factors[-1].node)
            if filled := arrays.filler(context, head, suffixes, after_array=after_array):
                node, at = filled, at + 1
            else:
                node, at = _operand(context, run, at, head, suffixes, divisor=sign == "/")
        except NotationError as error:
            error.locate(head.span)
            raise
        if factors and (meanings := other_meanings(factors[-1].node, sign, node)):
            sign = context.choices.preferred([sign, *meanings])
        reaches = head.rule == "function" and head.text in "∑∏"
        factors.append(Factor(sign, ops.negated(node) if negative else node, head.span, reaches))
    return factors


def _is_times(context: Context, run: Run, at: int) -> bool:
    """Whether this is the letter x typed for ×."""
    is_spare = bare_name(run[at]) == "x" and not run[at].token.symbol and "x" not in context.scope
    return is_spare and not context.table.open and at + 1 < len(run) and run[at + 1].rule != "times"


def _operand(
    context: Context, run: Run, at: int, head: Syntax, suffixes: list[Syntax], *, divisor: bool
) -> tuple[Node, int]:
    """The factor that starts at `at`, and where the next starts."""
    if (
        bare_name(head) == "C"
        and not (head.token.symbol or "C" in context.scope)
        and (not context.table.open or _has_two_numbers(run, at + 1))
    ):
        return _combinations(context, run, at)
    if head.rule == "function":
        if reader := _READERS.get(head.text):
            return reader(context, run, at)
        if head.text == "Corr" or (head.text in ("E", "Var", "Cov") and chance.is_read_here(context, run[at])):
            return chance.moment(context, run, at)
        below = script(suffixes, "_")
        if head.text in (MAX.name, MIN.name) and below and calculus.is_continuous(context, below, run[at + 1 :]):
            return calculus.optimum(context, run, at)
        if head.text == "#" and (bracket := bracket_at(run, at + 1)):
            members = binders.members(context, bracket[0])
            return scripted(context, TOTAL(members), bracket[1]), at + 2
        if head.text in "∑∏" or (head.text in _BIG and script(suffixes, "_")):
            return _big_operator(context, run, at, divisor=divisor)
        if head.text in "∇∂":
            return derivatives.operator(context, run, at)
        return _function(context, run, at)
    if head.rule == "pair" and derivatives.is_fraction(head):
        return derivatives.fraction(context, run, at)
    if head.rule == "group" and context.table.has_tensors and axes.is_of_tensors(head):
        return axes.of_tensors(context, head, suffixes), at + 1
    symbol = head.token.symbol
    if head.rule == "name" and symbol and symbol.role == "joint":
        return chance.probability(context, run, at)
    if head.rule == "name" and symbol and symbol.callable and head.text not in context.scope:
        return derivatives.call(context, run, at)
    return context.factor(run[at]), at + 1


def _has_two_numbers(run: Run, at: int) -> bool:
    bracket = bracket_at(run, at)
    return bracket is not None and [each.rule for each in bracket[0].parts] == ["number"] * 2


def _combinations(context: Context, run: Run, at: int) -> tuple[Node, int]:
    """`C_n^k` and `C(n, k)`, where C means nothing else."""
    suffixes = peeled(run[at])[1]
    below, above, bracket = script(suffixes, "_"), script(suffixes, "^"), bracket_at(run, at + 1)
    if below and above and len(suffixes) == 2:
        return BINOMIAL(*[context.value(each.parts[1]) for each in (below, above)]), at + 1
    if bracket and not suffixes and len(bracket[0].parts) == 2:
        node = BINOMIAL(*[context.value(item) for item in bracket[0].parts])
        return scripted(context, node, bracket[1]), at + 2
    return context.factor(run[at]), at + 1


def _entrywise(syntax: Syntax) -> Syntax:
    """Read each `*` as `⊙`. In `sum(a * b)` or `mean(a * b)` nothing else would leave entries to add up."""
    if syntax.rule == "times" and syntax.text == "*":
        return replace(syntax, token=replace(syntax.token, text="⊙"))
    if syntax.rule in ("group", "sum", "term"):
        return replace(syntax, parts=tuple(map(_entrywise, syntax.parts)))
    return syntax


def _big_operator(context: Context, run: Run, at: int, *, divisor: bool) -> tuple[Node, int]:
    head, suffixes = peeled(run[at])
    below, above = script(suffixes, "_"), script(suffixes, "^")
    if len(suffixes) != bool(below) + bool(above):
        raise Unreadable(TreeFault.NOT_BOUNDS)
    bracket = bracket_at(run, at + 1)
    is_call = bracket is not None and bracket[0].text == "(" and not bracket[0].token.spaced
    body, end = run[at + 1 :], len(run)
    if bracket and is_call and not suffixes:
        if head.text == "∑" and not any(inner.rule == "index" for inner in bracket[0].walk()):
            entries = context.value(_entrywise(bracket[0]))
            if bracket[1] and not head.token.word:
                entries, bracket = scripted(context, entries, bracket[1]), (bracket[0], [])
            return scripted(context, TOTAL(entries), bracket[1]), at + 2
        # `sum(…)` is a call, but `∑(…)² x` reaches on as every sum does.
        if head.token.word and bracket[1]:
            raise Unreadable(TreeFault.POWER_OF_SUM, bracket[1][0].span)
        ends_here = head.token.word or (at + 2 < len(run) and run[at + 2].text == "/")
        if ends_here and not binders.has_loose_index(context, run[at + 2 :]):
            body, end = run[at + 1 : at + 2], at + 2
    elif is_call and divisor and at + 2 < len(run) and run[at + 2].rule == "times":
        body, end = run[at + 1 : at + 2], at + 2
    factors: list[Factor] = []

    def read_body() -> Node:
        if not body or body[0].rule == "times":
            return rest(context, body, 0)
        factors.extend(_factors(context, body))
        return product(factors, context.table.loose_dot)

    limits = below.parts[1].parts if below else ()
    node = binders.bound(context, _BIG[head.text], limits, above and above.parts[1], read_body, body)
    if divisor and len(factors) > 1 and isinstance(node, Binder):
        last = factors[-1]
        if not any(isinstance(inner, Bound) for inner in walk(last.node)):
            raise Unreadable(TreeFault.FACTOR_AFTER_DIVISOR, last.span)
    return node, end


def _operator(function: Syntax) -> Operator:
    return SQRT if function.text == "√" else catalogue.OPERATORS[function.text]


def _function(context: Context, run: Run, at: int) -> tuple[Node, int]:
    """A call of a built-in function."""
    head, suffixes = peeled(run[at])
    if head.text == "#":
        raise Unreadable(TreeFault.COUNT_WITHOUT_SET)
    if head.text == "¬":
        bracket = bracket_at(run, at + 1)
        if not bracket or bracket[1] or bracket[0].parts[0].rule not in ("relation", "logic"):
            raise Unreadable(TreeFault.CONDITION_AS_VALUE, head.span)
        test = context.value(bracket[0])
        return ops.difference(*ops.alike(number(1), test)), at + 2
    if suffixes and suffixes[0].text == "'":
        return derivatives.of_built_in(context, run, at, _operator(head))
    if head.token.word == "conj" and not context.table.has_complex:
        raise Unreadable(TreeFault.BAR_OVER_FORMULA, head.span)
    operator, below = _operator(head), script(suffixes, "_")
    if below and operator not in (LOG, EXPECTATION, SOFTMAX):
        raise Unreadable(TreeFault.SUBSCRIPT_ON_FUNCTION, name=operator.name)
    powers = [suffix for suffix in suffixes if suffix is not below]
    if powers and powers[0].text == "^" and is_op(exponent := context.value(powers[0].parts[1]), NEGATIVE):
        if not (operator.inverse and is_number(exponent.args[0], 1)):
            raise Unreadable(TreeFault.INVERSE_OF_FUNCTION, name=operator.name)
        operator, powers = operator.inverse, powers[1:]

    def applied(arguments: Sequence[Node]) -> Node:
        if below and operator is LOG and len(arguments) == 1:
            return scripted(context, LOGARITHM(arguments[0], context.value(below.parts[1])), powers)
        node = catalogue.applied(operator, arguments)
        if below and operator is SOFTMAX:
            node = context.entry(node, [context.value(item) for item in below.parts[1].parts])
        return scripted(context, node, powers)

    if bracket := bracket_at(run, at + 1):
        group, after = _entrywise(bracket[0]) if operator is MEAN else bracket[0], bracket[1]
        if operator is DIAGONAL and len(group.parts) == len(loose := loose_letters(context, [group])) == 1:
            # `diag(p_i)` has every p_i.
            arguments = [binders.stacked(context, loose[0], lambda: context.value(group))]
        else:
            arguments = arrays.arguments(context, group)
        node = scripted(context, applied(arguments), after)
        if after and len(arguments) == 1 and not context.table.is_lenient and _may_be_inside(head, group, node):
            raise ambiguity(node, applied([scripted(context, arguments[0], after)]), after[0].span)
        return node, at + 2
    return _without_brackets(context, run, at, applied)


def _may_be_inside(function: Syntax, group: Syntax, node: Node) -> bool:
    """In `\\log (a + b)^n` the power may be the argument's. In Python's `log(a + b)**n` it is not."""
    is_typeset = function.token.word in LOG.spellings or (_operator(function) is LOG and group.token.spaced)
    # `E[X - m]^2` is how older books write a variance, but `E[X]^2` is always the square of the mean.
    is_of_several = _operator(function) is EXPECTATION and peeled(group.parts[0])[0].rule != "name"
    return is_op(node, POWER, FACTORIAL) and (is_typeset or is_of_several)


def _without_brackets(
    context: Context, run: Run, at: int, applied: Callable[[Sequence[Node]], Node]
) -> tuple[Node, int]:
    """The argument of `\\log 3x` or `\\sin a t` runs to the next sign or function."""
    head = peeled(run[at])[0]
    if at + 1 >= len(run) or run[at + 1].rule == "times":
        raise Unreadable(TreeFault.NO_ARGUMENT, name=head.text)
    first, suffixes = peeled(run[at + 1])
    argument, end = _operand(context, run, at + 1, first, suffixes, divisor=False)
    if head.text == "√":
        if (
            end < len(run)
            and bare_name(run[end])
            and len(run[end].text) == 1
            and not run[end].token.spaced
            and first.rule == "number"
        ):
            raise Unreadable(TreeFault.ROOT_END, head.span)
        return applied([argument]), end
    while end < len(run) and run[end].rule != "times":
        following, suffixes = peeled(run[end])
        if (
            following.rule == "function"
            and following.text != "√"
            and (head.text, following.text) != (LOG.name, EXP.name)
        ):
            break
        factor, after = _operand(context, run, end, following, suffixes, divisor=False)
        is_plain = following.rule in ("name", "number", "root") and first.rule != "pair" and not is_op(factor, EXP)
        joined = ops.multiply(argument, factor)
        if not ops.is_scalar(joined) and ops.is_scalar(argument):
            break
        if not is_plain and ops.is_scalar(argument):
            raise ambiguity(ops.multiply(applied([argument]), factor), applied([joined]), following.span)
        argument, end = joined, after
    if end + 1 < len(run) and run[end].text == "/" and peeled(run[end + 1])[0].rule != "function":
        raise Unreadable(TreeFault.SLASH_IN_ARGUMENT, run[end].span, name=head.text)
    return applied([argument]), end
