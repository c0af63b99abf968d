"""The families of distributions. One record holds all that is known of a family."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import reduce
from math import comb, factorial, prod

from grader.expr import operations as ops
from grader.expr.arithmetic import Arithmetic, Scalar
from grader.expr.balls import BALLS, ONE, only_on_balls
from grader.expr.latex import listed
from grader.expr.matrices import Value, cells
from grader.expr.operators.arrays import DETERMINANT, TOTAL
from grader.expr.operators.calculus import INFINITY
from grader.expr.operators.functions import BINOMIAL, EXP, FACTORIAL, LOG, PI, SQRT
from grader.expr.operators.piecewise import ABS
from grader.expr.operators.sizes import size_node
from grader.expr.operators.special import GAMMA
from grader.expr.shapes import always_scalar
from grader.expr.shorthands import beta_function
from grader.expr.tree import Node, Operator, Precedence, number
from grader.immutable import immutable

_ZERO, _ONE, _TWO = map(number, range(3))
_ALL_REALS = (ops.negated(INFINITY()), INFINITY())
_POSITIVE = (_ZERO, INFINITY())


@immutable
class Family:
    name: str
    """As an author declares it."""
    words: tuple[str, ...]
    """As it is called in a formula, if it can be. The first is printed."""
    arity: int
    support: Callable[..., tuple[Node, Node]]
    """From the parameters to its least and its greatest value."""
    density: Callable[..., Node]
    """From a value in the support and the parameters to the density, or to the probability if it is discrete."""
    moment: Callable[..., Scalar] | None = None
    """From k and the parameters' values to the mean of its k-th power. None if its parameter is a vector."""
    is_discrete: bool = False
    divides_by: tuple[int, ...] = ()
    """The parameters that `moment` divides by, or takes a root of. It only adds and multiplies the others."""


def _times(*factors: Node) -> Node:
    return reduce(ops.multiply, factors)


def _less_one(node: Node) -> Node:
    return ops.difference(node, _ONE)


def _other(probability: Node) -> Node:
    return ops.difference(_ONE, probability)


def _decay(*factors: Node) -> Node:
    return EXP(ops.negated(_times(*factors)))


def _normal_density(x: Node, mean: Node, variance: Node) -> Node:
    gap, turn = ops.difference(x, mean), _times(_TWO, PI())
    if ops.is_scalar(gap):
        return ops.divide(
            _decay(ops.divide(ops.power(gap, _TWO), _times(_TWO, variance))), SQRT(_times(turn, variance))
        )
    volume = _times(ops.power(turn, size_node(gap.shape[0])), DETERMINANT(variance))
    return ops.divide(_decay(ops.divide(_times(ops.as_row(gap), ops.inverse(variance), gap), _TWO)), SQRT(volume))


def _dirichlet_density(x: Node, counts: Node) -> Node:
    logarithm = ops.dot(ops.difference(*ops.alike(counts, _ONE)), LOG(x))
    return _times(GAMMA(TOTAL(counts)), EXP(ops.difference(logarithm, TOTAL(LOG(GAMMA(counts))))))


def _power(value: Scalar, exponent: int) -> Scalar:
    return prod([value] * exponent, start=ONE)


def _rising(value: Scalar, count: int, step: int = 1) -> Scalar:
    return prod((value + step * at for at in range(count)), start=ONE)


def _shifted(k: int, centre: Scalar, even_moment: Callable[[int], Scalar]) -> Scalar:
    """The moment of a law that is symmetric about its centre."""
    return sum(comb(k, j) * _power(centre, k - j) * even_moment(j) for j in range(0, k + 1, 2))


def _from_factorial_moments(k: int, falling: Callable[[int], Scalar]) -> Scalar:
    """By Stirling's numbers of the second kind."""

    def stirling(j: int) -> int:
        return int(sum((-1) ** (j - i) * comb(j, i) * i**k for i in range(j + 1))) // factorial(j)

    return sum(stirling(j) * falling(j) for j in range(1, k + 1))


NORMAL = Family(
    "normal",
    ("Normal", "Gaussian"),
    2,
    lambda mean, variance: _ALL_REALS,
    _normal_density,
    lambda k, mean, variance: _shifted(k, mean, lambda j: _power(variance, j // 2) * prod(range(1, j, 2))),
)
_HUMPS = ((Fraction(1, 5), Fraction(8, 7), Fraction(13, 11)), (Fraction(4, 5), Fraction(-2, 7), Fraction(589, 1078)))
"""The weight, mean and variance of two normals. Together they have mean 0 and variance 1, and are lopsided."""


def _unknown_density(x: Node, mean: Node, variance: Node) -> Node:
    def hump(weight: Node, shift: Node, spread: Node) -> Node:
        centre = ops.add([mean, _times(shift, SQRT(variance))])
        return _times(weight, _normal_density(x, centre, _times(spread, variance)))

    return ops.add([hump(*map(number, each)) for each in _HUMPS])


def _unknown_moment(k: int, mean: Scalar, variance: Scalar) -> Scalar:
    def central(j: int) -> Scalar:
        assert NORMAL.moment
        humps = ([ONE * each.numerator / each.denominator for each in hump] for hump in _HUMPS)
        standard = sum(weight * NORMAL.moment(j, shift, spread) for weight, shift, spread in humps)
        return standard * _power(variance, j // 2) * (BALLS.sqrt(variance) if j % 2 and j > 1 else 1)

    return sum(comb(k, j) * _power(mean, k - j) * central(j) for j in range(k + 1))


UNKNOWN = Family("random", (), 2, NORMAL.support, _unknown_density, _unknown_moment, divides_by=(1,))
"""A number of which only the mean and the variance are known. What holds for just the usual laws fails for this one."""
BERNOULLI = Family(
    "bernoulli",
    ("Bernoulli", "Bern", "Ber"),
    1,
    lambda p: (_ZERO, _ONE),
    lambda x, p: ops.add([_times(x, p), _times(_other(x), _other(p))]),
    lambda k, p: p,
    is_discrete=True,
)
CATEGORICAL = Family(
    "categorical",
    ("Categorical", "Cat"),
    1,
    lambda p: (_ONE, size_node(ops.dims(p.shape)[0])),
    lambda x, p: ops.entry(p, [x]),
    is_discrete=True,
)
DIRICHLET = Family("dirichlet", ("Dirichlet", "Dir"), 1, lambda counts: (_ZERO, _ONE), _dirichlet_density)
_OTHERS = (
    Family(
        "uniform",
        ("Uniform", "Unif"),
        2,
        lambda a, b: (a, b),
        lambda x, a, b: ops.divide(_ONE, ops.difference(b, a)),
        lambda k, a, b: sum(_power(a, j) * _power(b, k - j) for j in range(k + 1)) * (ONE / (k + 1)),
    ),
    Family(
        "exponential",
        ("Exponential", "Expo"),
        1,
        lambda rate: _POSITIVE,
        lambda x, rate: _times(rate, _decay(rate, x)),
        lambda k, rate: BALLS.divide(ONE * factorial(k), _power(rate, k)),
        divides_by=(0,),
    ),
    Family(
        "gamma",
        ("Gamma", "Gam", "Ga"),
        2,
        lambda shape, rate: _POSITIVE,
        lambda x, a, b: ops.divide(_times(ops.power(b, a), ops.power(x, _less_one(a)), _decay(b, x)), GAMMA(a)),
        lambda k, shape, rate: BALLS.divide(_rising(shape, k), _power(rate, k)),
        divides_by=(1,),
    ),
    Family(
        "beta",
        ("Beta", "Be"),
        2,
        lambda a, b: (_ZERO, _ONE),
        lambda x, a, b: ops.divide(
            _times(ops.power(x, _less_one(a)), ops.power(_other(x), _less_one(b))), beta_function(a, b)
        ),
        lambda k, a, b: BALLS.divide(_rising(a, k), _rising(a + b, k)),
        divides_by=(0, 1),
    ),
    Family(
        "laplace",
        ("Laplace", "Lap"),
        2,
        lambda centre, scale: _ALL_REALS,
        lambda x, centre, b: ops.divide(_decay(ops.divide(ABS(ops.difference(x, centre)), b)), _times(_TWO, b)),
        lambda k, centre, scale: _shifted(k, centre, lambda j: _power(scale, j) * factorial(j)),
    ),
    Family(
        "binomial",
        ("Binomial", "Bin", "Binom"),
        2,
        lambda n, p: (_ZERO, n),
        lambda x, n, p: _times(BINOMIAL(n, x), ops.power(p, x), ops.power(_other(p), ops.difference(n, x))),
        lambda k, n, p: _from_factorial_moments(k, lambda j: _rising(n, j, -1) * _power(p, j)),
        is_discrete=True,
    ),
    Family(
        "poisson",
        ("Poisson", "Pois", "Poi"),
        1,
        lambda rate: _POSITIVE,
        lambda x, rate: ops.divide(_times(ops.power(rate, x), _decay(rate)), FACTORIAL(x)),
        lambda k, rate: _from_factorial_moments(k, lambda j: _power(rate, j)),
        is_discrete=True,
    ),
    Family(
        "geometric",
        ("Geometric", "Geom"),
        1,
        lambda p: (_ONE, INFINITY()),
        lambda x, p: _times(ops.power(_other(p), _less_one(x)), p),
        lambda k, p: _from_factorial_moments(
            k, lambda j: BALLS.divide(_power(1 - p, j - 1) * factorial(j), _power(p, j))
        ),
        is_discrete=True,
        divides_by=(0,),
    ),
)
FAMILIES = {family.name: family for family in (NORMAL, UNKNOWN, BERNOULLI, CATEGORICAL, DIRICHLET, *_OTHERS)}
BY_WORD = {word: family for family in FAMILIES.values() for word in family.words}


def command(family: Family) -> str:
    return r"\mathcal{N}" if family is NORMAL else rf"\operatorname{{{family.words[0]}}}"


def _as_a_value(family: Family) -> Operator:
    def evaluate(arithmetic: Arithmetic, *parameters: Value) -> Scalar:
        only_on_balls(arithmetic)
        moment = family.moment
        if moment is None or type(parameters[0]) is list:
            return _mixed([cell for each in parameters for cell in cells(each)], len(family.name))
        return _mixed([moment(k, *parameters) for k in range(1, 5)], 0)

    return Operator(
        f"distribution_{family.name}",
        arity=(family.arity, family.arity),
        shape=always_scalar,
        evaluate=evaluate,
        cost=50,
        latex=lambda node: rf"{command(family)}\left({listed(node.args)}\right)",
    )


def _mixed(values: Sequence[Scalar], salt: int) -> Scalar:
    return sum(value * (ONE * (1009 + salt) / (1013 + 7 * at**3)) for at, value in enumerate(values))


DISTRIBUTIONS = {name: _as_a_value(family) for name, family in FAMILIES.items() if family.words}
"""A distribution as an answer. Its value is a fixed mixture of its first moments, so Beta(1, 1) is Uniform(0, 1)."""

AVERAGES = {
    name: Operator(
        f"average_{name}",
        arity=(2, 4),
        latex=lambda node: rf"\mathbb{{E}}[{listed(node.args[:1])}]",
        precedence=Precedence.CALL,
    )
    for name, family in FAMILIES.items()
    if family.moment
}
"""The exact mean of a polynomial in a random variable: a `Binder` with the `args` (body, *parameters).

The variable has the first parameter's shape, and independent entries. But where a third parameter follows
a normal's two, the second is the covariance of the variable or of each of its rows. `algebra.moments` evaluates it.
"""

BY_AVERAGE = {operator: FAMILIES[name] for name, operator in AVERAGES.items()}
