"""Probabilities, expectations and variances: of events, of random variables, and under a named distribution."""

from collections.abc import Callable, Sequence
from functools import partial

from grader.expr import operations as ops
from grader.expr.averaging import averaged
from grader.expr.errors import Misfit, Unreadable
from grader.expr.latex import latex, listed
from grader.expr.laws import CATEGORICAL, FAMILIES, Family, command
from grader.expr.letters import ACCENTS, letter_latex
from grader.expr.operators.binders import EXPECTATION
from grader.expr.operators.conditions import AND, CONNECTIVES, EQUAL, INDICATOR, NOT
from grader.expr.operators.functions import SQRT
from grader.expr.rewriting import abbreviated, depends_on, rebound
from grader.expr.tree import SCALAR, Law, Name, Node, Symbol, number, reached
from grader.parsing.context import Context
from grader.parsing.probability import distributions, joints
from grader.parsing.products import ambiguity
from grader.parsing.runs import Run, arguments_at, bracket_at, factors_of, rest, script, sides_of_bar
from grader.parsing.scripts import scripted
from grader.parsing.sum_indices import bare_name, only_index
from grader.parsing.syntax import Syntax, peeled
from grader.parsing.tree_faults import TreeFault

Mean = Callable[[Node], Node]
"""It takes an expectation."""
_BAR = ACCENTS["bar"]


def probability(context: Context, run: Run, at: int) -> tuple[Node, int]:
    """`P(…)`, or a joint table's own name."""
    head, (group, suffixes) = run[at], arguments_at(run, at + 1)
    if head.rule == "script" and not peeled(head)[0].token.symbol:
        raise Unreadable(TreeFault.SUBSCRIPT_ON_FUNCTION, head.span, name="P")
    joint = peeled(head)[0].token.symbol or (None if _laws(context, group) else joints.main_joint(context))
    if joint:
        if head.rule != "name" and head.rule != "function" and not joints.names_parameters(head):
            raise Unreadable(TreeFault.SUBSCRIPT_ON_FUNCTION, head.span, name=joint.name)
        node = joints.probability(context, joint, *joints.arguments(context, joint, group))
    else:
        asked, given = sides_of_bar(group)
        events = [_event(context, item) for item in asked]
        mean, condition = _conditional(context, given)
        test = AND(*(node for node, _ in events))
        if not _random_in(context, test):
            raise Unreadable(TreeFault.NOTHING_RANDOM, group.span)
        text = rf"P\left({', '.join(text for _, text in events)}{condition}\right)"
        node = abbreviated(text, mean(INDICATOR(test)))
    return scripted(context, node, suffixes), at + 2


def _laws(context: Context, syntax: Syntax) -> bool:
    symbols = (each.token.symbol or context.table.letter(each.text.rstrip(_BAR)) for each in syntax.walk())
    return any(symbol and symbol.law and symbol.law.family != "joint" for symbol in symbols)


def _event(context: Context, syntax: Syntax) -> tuple[Node, str]:
    """A condition, and how it is printed."""
    head, suffixes = peeled(syntax)
    if syntax.rule == "logic" or (syntax.rule == "group" and not syntax.parts[1:]):
        signs = {sign.text for sign in syntax.parts[1::2]}
        if len(signs) > 1:
            raise Unreadable(TreeFault.MIXED_LOGIC, syntax.span)
        return _joined(signs.pop() if signs else "∧", [_event(context, each) for each in syntax.parts[::2]])
    if syntax.rule == "relation":
        return (condition := context.condition(syntax)), latex(condition)
    if syntax.rule == "term":
        found, is_negated = [], False
        for factor in syntax.parts:
            if factor.rule == "function" and factor.text in ("¬", "conj"):
                is_negated = not is_negated
            else:
                found.append(_negated(_event(context, factor)) if is_negated else _event(context, factor))
                is_negated = False
        if found and not is_negated:
            return _joined("∧", found)
    elif suffixes and (suffixes[-1].text == "'" or [a.text for a in suffixes[-1].walk()][-1] in ("c", "C")):
        return _negated(_event(context, syntax.parts[0]))
    elif head.rule == "name" and not (suffixes or head.parts):
        symbol = head.token.symbol or context.table.letter(head.text.rstrip(_BAR))
        if symbol and symbol.role == "barred":
            raise Misfit(TreeFault.BARRED_SYMBOL, head.span, name=symbol.name)
        if symbol and symbol.law and symbol.law.family == "bernoulli":
            event = EQUAL(Name(symbol, (), SCALAR), number(1)), symbol.name
            return event if head.token.symbol else _negated(event)
    raise Unreadable(TreeFault.EVENT_NEEDED, syntax.span)


def _negated(event: tuple[Node, str]) -> tuple[Node, str]:
    return NOT(event[0]), rf"\neg {event[1]}" if " " not in event[1] else rf"\neg ({event[1]})"


def _joined(sign: str, events: Sequence[tuple[Node, str]]) -> tuple[Node, str]:
    if len(events) == 1:
        return events[0]
    texts = (f"({text})" if r"\cap" in text or r"\cup" in text else text for _, text in events)
    return CONNECTIVES[sign](*(node for node, _ in events)), (r" \cap " if sign == "∧" else r" \cup ").join(texts)


def _random_in(context: Context, *nodes: Node) -> list[Symbol]:
    """In the order of their declarations, in which a law may depend on the variables before it."""
    used = {each.symbol for each in reached(*nodes) if isinstance(each, Name)}
    return [symbol for symbol in context.table.symbols if symbol.law and symbol in used]


def expectation(context: Context, body: Node, fixed: Sequence[Symbol] = ()) -> Node:
    while random := [symbol for symbol in _random_in(context, body) if symbol not in fixed]:
        body = averaged(random[-1], body, context.fresh)
    has_outcomes = any(isinstance(each, Name) and each.symbol.random for each in reached(body))
    return EXPECTATION(body) if has_outcomes else body


def _conditional(context: Context, given: Sequence[Syntax]) -> tuple[Mean, str]:
    """A variable whose law depends on no other is simply held at its value. Any other condition weights the mean."""
    held: dict[Symbol, Node] = {}
    tests, texts = [], []
    for item in given:
        is_set = item.rule == "relation" and [each.text for each in item.parts[1::2]] == ["="]
        name = item.parts[0] if is_set else item
        symbol = name.token.symbol if name.rule == "name" and not name.parts else None
        if not (symbol and symbol.law and symbol.role == "free") or (symbol.is_event and not is_set):
            test, text = _event(context, item)
            tests.append(test)
        else:
            value = context.value(item.parts[2]) if is_set else Name(symbol, (), symbol.shape)
            text = symbol.name + f" = {latex(value)}" * is_set
            if not _random_in(context, *symbol.law.parameters) and value.shape == symbol.shape and not symbol.over:
                held[symbol] = value
            elif is_set and FAMILIES[symbol.law.family].is_discrete and not symbol.over:
                tests.append(EQUAL(Name(symbol, (), SCALAR), ops.scalar(value, "A variable's value")))
            else:
                raise Unreadable(TreeFault.CONDITION_TOO_HARD, item.span)
        texts.append(text)

    def mean(body: Node) -> Node:
        average = partial(expectation, context, fixed=list(held))
        weight = INDICATOR(AND(*tests))
        node = ops.divide(average(ops.multiply(weight, body)), average(weight)) if tests else average(body)
        for symbol, value in held.items():
            node = rebound(node, symbol, lambda indices, value=value: value)  # type: ignore[misc]
        return node

    return mean, rf" \mid {', '.join(texts)}" * bool(texts)


def is_read_here(context: Context, factor: Syntax) -> bool:
    """Whether an `E`, a `Var` or a `Cov` is of more than a problem's `random vector`."""
    return context.table.has_chance or not context.table.has_random or any(a.text == "∼" for a in factor.walk())


def moment(context: Context, run: Run, at: int) -> tuple[Node, int]:
    """`E`, `Var`, `Cov` and `Corr`."""
    head, scripts = peeled(run[at])
    below, bracket = script(scripts, "_"), bracket_at(run, at + 1)
    items, given = sides_of_bar(bracket[0]) if bracket else ((), ())
    if len(items or [head]) not in {"E": (1,), "Var": (1,), "Cov": (1, 2), "Corr": (2,)}[head.text]:
        raise Unreadable(TreeFault.MOMENT_ARGUMENTS, head.span, name=head.text)

    def operands() -> list[Node]:
        outer, context.is_averaging = context.is_averaging, True
        found = [context.value(item) for item in items] if bracket else [rest(context, run, at + 1)]
        context.is_averaging = outer
        return found

    if below and not _names_variables(context, below.parts[1]):
        if given:
            raise Unreadable(TreeFault.CONDITION_TOO_HARD, head.span)
        values, mean, subscript = _under(context, below.parts[1], operands, bracket[0] if bracket else None)
        condition, is_unworked = "", False
    else:
        values = operands()
        mean, condition, subscript = _usual_mean(context, values, given, below and below.parts[1])
        is_unworked = bool(_random_in(context, *values))
    name = r"\mathbb{E}" if head.text == "E" else rf"\operatorname{{{head.text}}}"
    text = rf"{name}{f'_{{{subscript}}}' * bool(subscript)}\left[{listed(values)}{condition}\right]"
    node = abbreviated(text, _moment(head.text, mean, *values), is_unworked=is_unworked)
    node = scripted(context, node, [each for each in scripts if each is not below])
    if not bracket:
        return node, len(run)
    whole = scripted(context, node, bracket[1])
    # `E[X - m]^2` is how older books write a variance.
    is_of_sum = head.text == "E" and items[0].rule == "sum" and not context.table.is_lenient
    if is_of_sum and ops.is_scalar(whole) and script(bracket[1], "^"):
        raise ambiguity(whole, EXPECTATION(scripted(context, values[0], bracket[1])), bracket[1][0].span)
    return whole, at + 2


def _moment(name: str, mean: Mean, left: Node, right: Node | None = None) -> Node:
    if name == "E":
        return mean(left)
    if name == "Corr" and right:
        spreads = (ops.scalar(_moment("Var", mean, each), "A variance") for each in (left, right))
        return ops.divide(_moment("Cov", mean, left, right), SQRT(ops.multiply(*spreads)))
    other = right or left
    turned = other if ops.is_scalar(other) else ops.transposed(other)
    return ops.difference(mean(ops.multiply(left, turned)), ops.multiply(mean(left), mean(turned)))


def _names_variables(context: Context, below: Syntax) -> bool:
    """As in `E_X` and `E_{x, y}`."""
    joint = joints.main_joint(context)
    symbols = [each.token.symbol if each.rule == "name" else None for each in below.parts]
    own = joints.variables(joint) if joint else []
    return all(each and each.role == "free" and (each.law or each.random or each in own) for each in symbols)


def _usual_mean(
    context: Context, values: Sequence[Node], given: Sequence[Syntax], below: Syntax | None
) -> tuple[Mean, str, str]:
    """By the variables' own laws, or by the main joint table. Also the condition and the subscript, in LaTeX."""
    named = [each.token.symbol for each in below.parts if each.token.symbol] if below else []
    subscript, joint = ", ".join(each.name for each in named), joints.main_joint(context)
    if joint and not _random_in(context, *values) and set(named) <= set(joints.variables(joint)):
        fixed = joints.values_in(context, joint, given)
        used = [each for each in joints.variables(joint) if any(depends_on(value, each) for value in values)]
        free = [each for each in named or used if each not in fixed]
        weight = joints.probability(context, joint, joints.as_they_are(free), fixed) if free else number(1)

        def mean(body: Node) -> Node:
            for symbol, value in fixed.items():
                body = rebound(body, symbol, lambda indices, value=value: value)  # type: ignore[misc]
            return joints.summed(context, free, ops.multiply(weight, body))

        condition = ", ".join(f"{symbol.name} = {latex(value)}" for symbol, value in fixed.items())
        return mean, rf" \mid {condition}" * bool(fixed), subscript
    if not _random_in(context, *values) and not any(each.random or each.law for each in context.table.symbols):
        raise Unreadable(TreeFault.NOTHING_RANDOM)
    if named and any(each.law for each in named) and not given:
        others = [each for each in context.table.symbols if each.law and each not in named]
        return partial(expectation, context, fixed=others), "", subscript
    return *_conditional(context, given), subscript


def _under(
    context: Context, below: Syntax, operands: Callable[[], list[Node]], body: Syntax | None
) -> tuple[list[Node], Mean, str]:
    """For a subscript such as `k ∼ p`, `q(z | x)` or `x ∼ N(0, 1)`: the operands, their mean, and its LaTeX."""
    item = below.parts[-1]
    is_drawn = item.rule == "relation" and [each.text for each in item.parts[1::2]] == ["∼"]
    source = item.parts[2] if is_drawn else item
    if found := joints.named_distribution(context, source):
        free, weight = found
        joint = factors_of(source)[0].token.symbol
        if is_drawn and source.rule == "name" and joint:
            drawn = item.parts[0].parts if item.parts[0].rule == "group" else item.parts[:1]
            free = [joints.variable_named(context, joint, each) for each in (*below.parts[:-1], *drawn)]
            weight = joints.probability(context, joint, joints.as_they_are(free), {})
        return operands(), lambda node: joints.summed(context, free, ops.multiply(weight, node)), latex(weight)
    family, parameters = distributions.named(context, source) or (CATEGORICAL, [_weights(context, source)])
    letter = bare_name(item.parts[0]) if is_drawn else body and only_index(context, [body])
    if not letter or below.parts[1:]:
        raise Unreadable(TreeFault.DRAWN_FROM, below.span)
    symbol = _drawn(letter, family, parameters)
    declared, variable = context.table.letter(letter), Name(symbol, (), symbol.shape)
    outer, context.scope = context.scope, {**context.scope, letter: variable}
    values = operands()
    context.scope = outer
    if declared and declared.role == "free" and not declared.over and declared.shape == symbol.shape:
        values = [rebound(value, declared, lambda indices: variable) for value in values]
    law = latex(parameters[0]) if family is CATEGORICAL else rf"{command(family)}({listed(parameters)})"
    return values, lambda node: averaged(symbol, node, context.fresh), rf"{symbol.name} \sim {law}"


def _weights(context: Context, syntax: Syntax) -> Node:
    head = factors_of(syntax)[0]
    is_called = head.rule == "name" and head.token.symbol and head.token.symbol.domain.kind == "distribution"
    node = context.value(
        Syntax("name", head.token) if is_called and head.token.symbol and not head.token.symbol.over else syntax
    )
    if not ops.is_vector(node):
        raise Unreadable(TreeFault.DRAWN_FROM, syntax.span)
    return node


def _drawn(letter: str, family: Family, parameters: Sequence[Node]) -> Symbol:
    shape = distributions.variable_shape(family, parameters)
    return Symbol(letter_latex(letter), (), shape=shape, law=Law(family.name, tuple(parameters)))
