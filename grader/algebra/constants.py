"""The value of a formula that has no free symbols."""

from grader.algebra.points import Point
from grader.algebra.sampling import Sampler
from grader.expr.matrices import Value
from grader.expr.tree import Node
from grader.limits import Limits


def value_of(node: Node, limits: Limits) -> Value:
    """Raises NoValue."""
    sampler = Sampler([node], limits)
    return sampler.settled(lambda: sampler.value(node, Point(0)))
