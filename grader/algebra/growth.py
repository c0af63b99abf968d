"""Whether two formulas have the same order of growth."""

import itertools
from collections.abc import Mapping

from flint import arb, fmpq

from grader.algebra.closed_forms import with_sums_closed
from grader.algebra.equality import Key
from grader.algebra.outcomes import Agreement, Counterexample, Outcome, Undecided
from grader.algebra.points import Point
from grader.algebra.sampling import Sampler
from grader.expr.arithmetic import Limit, NoValue, Scalar, TooLarge, Undefined
from grader.expr.balls import precision
from grader.expr.symbols import Symbol
from grader.expr.tree import Name, Node, walk


def same_growth(key: Key, answer: Node) -> Outcome:
    """Along every way in which the symbols can grow, the ratio must settle at a positive constant."""
    answer = with_sums_closed(answer)
    sampler = Sampler([key.node, answer], key.limits)
    names = [inner for node in (key.node, answer) for inner in walk(node) if isinstance(inner, Name)]
    symbols = list(dict.fromkeys(name.symbol for name in names if name.symbol.role == "free"))
    if any(symbol.shape != (1, 1) or symbol.over for symbol in symbols):
        return Counterexample("a symbol that is not a size")
    rates = (0, 1, 2, 7) if len(symbols) <= 4 else (0, 1)
    directions = list(itertools.islice(itertools.product(rates, repeat=len(symbols)), 256))
    outcome: Outcome = Agreement(len(directions))
    with precision(sampler.bits):
        for direction in directions:
            drift, is_far = _drift(sampler, key.node, answer, dict(zip(symbols, direction, strict=True)))
            if drift is not None and abs(drift - 1) < fmpq(1, 20):
                continue
            if drift is None or (not is_far and fmpq(2, 3) < drift < fmpq(3, 2)):
                outcome = Undecided("Its growth could not be followed far enough.")
            else:
                growing = ", ".join(f"${symbol.name}$" for symbol, rate in zip(symbols, direction, strict=True) if rate)
                return Counterexample(f"large {growing}" if growing else "fixed sizes")
    return outcome


def _drift(sampler: Sampler, key: Node, answer: Node, rates: Mapping[Symbol, int]) -> tuple[Scalar | None, bool]:
    """By what factor the ratio changes between large sizes and far larger ones, and whether they were the largest.

    At the largest, even `log log n` has tripled and `100 n` is nothing beside `n log n`. Cancellation and rounding
    need the exact ones, and exponentials and factorials the smallest.
    """
    fastest = max([1, *rates.values()])
    for two, exponents in (
        (arb(2), (2**40, 2**120)),
        (fmpq(2), (sampler.bits, 4 * sampler.bits)),
        (fmpq(2), (32 // fastest, 128 // fastest)),
    ):
        ratios = []
        try:
            for bits in exponents:
                sizes = {(each,): (97 + 6 * at) * two ** (bits * rates[each]) for at, each in enumerate(rates)}
                point = Point(0, fixed=sizes)
                if not all(point.admits(cell) for cell in sizes if cell[0].domain.high):
                    return fmpq(1), True
                ratios.append(arb(sampler.value(answer, point)) / arb(sampler.value(key, point)))
        except Undefined:
            return fmpq(0), True
        except NoValue as error:
            if isinstance(error, TooLarge) and error.limit in (Limit.TERMS, Limit.STEPS):
                raise
            continue
        if all(ratio.is_finite() and ratio.rel_accuracy_bits() > 10 for ratio in ratios):
            return ratios[1] / ratios[0] if ratios[0] > 0 else fmpq(0), isinstance(two, arb)
    return None, False
