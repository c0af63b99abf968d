"""Each key follows from the student's previous answer, or from the true one if that is None."""

import math
from fractions import Fraction

X, Y, W, B, RATE = 3, 1, 0.5, -1, 0.5


def output() -> float:
    return 1 / (1 + math.exp(-(W * X + B)))


def delta(activation: Fraction | None) -> float:
    a = output() if activation is None else float(activation)
    return (a - Y) * a * (1 - a)


def gradient(error: Fraction | None) -> list[float]:
    d = delta(None) if error is None else float(error)
    return [d * X, d]


def step(slopes: list[Fraction] | None) -> list[float]:
    dw, db = gradient(None) if slopes is None else map(float, slopes)
    return [W - RATE * dw, B - RATE * db]
