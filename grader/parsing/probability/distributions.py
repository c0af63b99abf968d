"""Named distributions: `N(m, v)` as an answer, and `N(x; m, v)` as a density."""

from collections.abc import Sequence

from grader.expr import operations as ops
from grader.expr.errors import ShapeError, Unreadable
from grader.expr.faults import OperandFault
from grader.expr.latex import latex, listed
from grader.expr.laws import BY_WORD, DIRICHLET, DISTRIBUTIONS, NORMAL, Family, command
from grader.expr.operators.arrays import IDENTITY
from grader.expr.operators.calculus import INFINITY
from grader.expr.operators.conditions import AND, AT_MOST, CASES
from grader.expr.rewriting import abbreviated
from grader.expr.tree import SCALAR, Node, Op, Shape, number, walk
from grader.parsing.context import Context
from grader.parsing.runs import Run, arguments_at, factors_of
from grader.parsing.scripts import scripted
from grader.parsing.syntax import Syntax


def read(context: Context, run: Run, at: int) -> tuple[Node, int]:
    if run[at].rule != "function":
        raise Unreadable(OperandFault.PARAMETER_SHAPES, run[at].span)
    family, (group, suffixes) = BY_WORD[run[at].text], arguments_at(run, at + 1)
    values = [context.value(item) for item in group.parts]
    if len(values) != family.arity + 1:
        return scripted(context, DISTRIBUTIONS[family.name](*checked(family, values)), suffixes), at + 2
    x, parameters = values[0], checked(family, values[1:], values[0].shape)
    if x.shape != variable_shape(family, parameters):
        raise ShapeError(OperandFault.PARAMETER_SHAPES)
    text = rf"{command(family)}\left({latex(x)}; {listed(values[1:])}\right)"
    return scripted(context, abbreviated(text, density(family, x, parameters)), suffixes), at + 2


def density(family: Family, x: Node, parameters: Sequence[Node]) -> Node:
    """Outside the support it is zero."""
    low, high = family.support(*parameters)
    tests = [AT_MOST(*pair) for pair in ((low, x), (x, high)) if not any(INFINITY() in walk(each) for each in pair)]
    inside = family.density(x, *parameters)
    return CASES(AND(*tests), inside, AND(), number(0)) if tests and ops.is_scalar(x) else inside


def variable_shape(family: Family, parameters: Sequence[Node]) -> Shape:
    return parameters[0].shape if family in (NORMAL, DIRICHLET) else SCALAR


def checked(family: Family, parameters: Sequence[Node], shape: Shape = SCALAR) -> list[Node]:
    """A normal vector's mean may be a number, as in `N(0, S)`, and so may its variance."""
    if len(parameters) != family.arity:
        name, wanted = [*family.words, family.name][0], f"{family.arity} parameter(s)"
        raise Unreadable(OperandFault.ARGUMENT_COUNT, name=name, wanted=wanted, count=len(parameters))
    if family is NORMAL and (sides := [dim for dim in (shape[0], *(a.shape[0] for a in parameters)) if dim != 1]):
        mean, spread = ops.broadcast(parameters[0], (sides[0], 1)), parameters[1]
        square = sides[0], sides[0]
        spread = ops.multiply(spread, Op(IDENTITY, (), square)) if ops.is_scalar(spread) else spread
        if (mean.shape, spread.shape) == ((sides[0], 1), square):
            return [mean, spread]
    elif all(map(ops.is_scalar if family.moment else ops.is_vector, parameters)):
        return [each if family.moment else ops.as_column(each) for each in parameters]
    raise ShapeError(OperandFault.PARAMETER_SHAPES)


def named(context: Context, syntax: Syntax) -> tuple[Family, list[Node]] | None:
    """The family and the parameters, if the syntax is a call such as `N(0, 1)`."""
    run = factors_of(syntax)
    if len(run) != 2 or run[0].rule != "function" or run[0].text not in BY_WORD or run[1].rule != "group":
        return None
    family = BY_WORD[run[0].text]
    return family, checked(family, [context.value(item) for item in run[1].parts])
