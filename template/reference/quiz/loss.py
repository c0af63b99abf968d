"""Keys that are computed. Each function has its part's name."""

from fractions import Fraction


def value() -> Fraction:
    return (Fraction(1, 2) * 3 - 2) ** 2
