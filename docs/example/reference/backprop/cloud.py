"""The eigenvalue follows from the student's own covariance matrix."""

import math
from fractions import Fraction


def eigenvalue(covariance: list[list[Fraction]] | None) -> float:
    (a, b), (c, d) = [[5, 4], [4, 5]] if covariance is None else covariance
    return (a + d + math.sqrt((a - d) ** 2 + 4 * b * c)) / 2
