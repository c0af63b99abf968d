"""The projections, and causal attention on the student's own or on the true ones."""

from fractions import Fraction
from math import exp, sqrt

Matrix = list[list[Fraction]]

# In tenths.
X = [(2, 5), (8, 1), (3, 7)]
W_Q, W_K, W_V = [(1, 3), (2, 4)], [(5, 2), (1, 3)], [(3, 1), (4, 2)]


def projected(weights: list[tuple[int, int]]) -> Matrix:
    return [[Fraction(a * top + b * bottom, 100) for top, bottom in zip(*weights, strict=True)] for a, b in X]


def q() -> Matrix:
    return projected(W_Q)


def k() -> Matrix:
    return projected(W_K)


def v() -> Matrix:
    return projected(W_V)


def output(queries: Matrix | None, keys: Matrix | None, values: Matrix | None) -> Matrix:
    queries, keys, values = queries or q(), keys or k(), values or v()
    rows = []
    for token, query in enumerate(queries):
        scores = [query[0] * key[0] + query[1] * key[1] for key in keys[: token + 1]]
        weights = [Fraction(exp(max(score - max(scores), Fraction(-100)) / sqrt(2))) for score in scores]
        mixed = [sum((w * row[at] for w, row in zip(weights, values, strict=False)), Fraction(0)) for at in (0, 1)]
        rows.append([entry / sum(weights) for entry in mixed])
    return rows
