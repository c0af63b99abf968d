"""The output for a student's own query."""

from collections.abc import Sequence
from fractions import Fraction
from math import exp

KEYS = [(0, 1, -1, 0), (1, 0, -1, 1), (0, -1, 0, -1)]


def y3(query: Sequence[Fraction] | None) -> str | None:
    if query is None or not any(query):
        return None
    scores = [sum((q * k for q, k in zip(query, key, strict=True)), Fraction(0)) / 2 for key in KEYS]
    weights = [exp(max(score - max(scores), Fraction(-100))) for score in scores]
    return " + ".join(f"{weight / sum(weights):.12f} v_{token}" for token, weight in enumerate(weights, 1))
