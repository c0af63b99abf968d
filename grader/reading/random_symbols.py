"""The declarations of events, of joint tables, and of random variables with a law."""

from collections.abc import Sequence
from dataclasses import replace

from grader.expr.errors import FaultKind, Unreadable
from grader.expr.laws import BERNOULLI, DIRICHLET, FAMILIES, UNKNOWN, Family
from grader.expr.operators.calculus import INFINITY
from grader.expr.operators.sizes import as_size
from grader.expr.symbols import SCALAR, Domain, Range, Symbol, Table
from grader.expr.tree import Bound, Law, Name, Node, number, walk
from grader.lexing.heads import name_spelling
from grader.lexing.scanner import scan
from grader.parsing.parser import parse_formula
from grader.parsing.probability import distributions

_MOST_EVENTS = 8
_PROBABILITY = Domain(low=number(0), high=number(1), strict=True)


class RandomFault(FaultKind):
    NOT_DISCRETE = "`$text` must be declared above as `one of` some numbers, or as an `index`"
    TOO_MANY_EVENTS = "a problem may have $most events that depend on each other"


def as_random(symbol: Symbol, kind: str, details: Sequence[str], table: Table) -> Symbol | None:
    """None for a type of another kind. The symbol's `parameters` are its indices, which a law may use."""
    if kind == "joint" and details and not symbol.over:
        return _joint(symbol, details, table)
    if kind == "event" and not details and not symbol.over:
        return replace(_with_law(symbol, BERNOULLI, [_chance_after_others(symbol, table)], table), is_event=True)
    if kind == UNKNOWN.name and not details:
        return _with_law(symbol, UNKNOWN, _own_moments(symbol), table)
    if (family := BERNOULLI if kind == "event" else FAMILIES.get(kind)) is None:
        return None
    scope: dict[str, Node] = {name[:-1]: Bound(name) for name, _ in symbol.parameters}
    parameters = distributions.checked(family, [parse_formula(scan(each), table, scope) for each in details])
    return replace(_with_law(symbol, family, parameters, table), is_event=kind == "event")


def _own_moments(symbol: Symbol) -> list[Node]:
    """A mean and a variance that the problem has no letters for."""
    mean = Symbol(rf"\mathbb{{E}}[{symbol.name}]", ())
    variance = Symbol(rf"\operatorname{{Var}}[{symbol.name}]", (), domain=Domain(low=number(0), strict=True))
    return [Name(each, (), SCALAR) for each in (mean, variance)]


def _chance_after_others(event: Symbol, table: Table) -> Node:
    """A random probability for each outcome of the earlier events, so that nothing is independent by accident."""
    earlier = [each for each in table.symbols if each.is_event and each.role == "free"]
    if len(earlier) >= _MOST_EVENTS:
        raise Unreadable(RandomFault.TOO_MANY_EVENTS, most=_MOST_EVENTS)
    given = rf" \mid {', '.join(each.name for each in earlier)}" * bool(earlier)
    chances = Symbol(f"P({event.name}{given})", (), domain=_PROBABILITY, over=(Range(0, 1),) * len(earlier))
    return Name(chances, tuple(Name(each, (), SCALAR) for each in earlier), SCALAR)


def _with_law(symbol: Symbol, family: Family, parameters: Sequence[Node], table: Table) -> Symbol:
    """Outside an expectation it is any value that the law can give."""
    low, high = (
        None if INFINITY() in walk(end) or (symbol.over and Bound in map(type, walk(end))) else end
        for end in family.support(*parameters)
    )
    first, last = (as_size(end) if end else None for end in (low, high))
    if family is DIRICHLET:
        domain = Domain("distribution", low=number(0), strict=True)
    elif family is BERNOULLI:
        domain = Domain("choice", choices=(0, 1))
    elif family.is_discrete and first is not None and last is not None:
        domain = Domain("index", range=Range(first, last))
    else:
        domain = Domain("integer", low=low) if family.is_discrete else Domain(low=low, high=high, strict=True)
    place = sum(other.domain.kind == domain.kind for other in table.symbols)
    shape, law = distributions.variable_shape(family, parameters), Law(family.name, tuple(parameters))
    return replace(symbol, shape=shape, domain=domain, law=law, place=place)


def _joint(symbol: Symbol, details: Sequence[str], table: Table) -> Symbol:
    variables, ranges = [], []
    for text in details:
        variable = table.by_spelling.get(name_spelling(scan(text)))
        if (
            not variable
            or variable.over
            or variable in variables
            or not (variable.domain.range or variable.domain.choices)
        ):
            raise Unreadable(RandomFault.NOT_DISCRETE, text=text.strip())
        variables.append(variable)
        ranges.append(variable.domain.range or Range(min(variable.domain.choices), max(variable.domain.choices)))
    positive = Domain(low=number(0), strict=True)
    weights = Symbol(f"the weight of {symbol.name}", (), domain=positive, over=tuple(ranges), style="(")
    cell = Name(weights, tuple(Name(each, (), SCALAR) for each in variables), SCALAR)
    return replace(symbol, role="joint", law=Law("joint", (cell,)))
