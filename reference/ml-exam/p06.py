"""Shapley values, as the mean of what a player adds over every order of arrival."""

from fractions import Fraction
from functools import partial
from itertools import permutations

VALUES = {"": 0, "1": 5000, "2": 5000, "3": 0, "12": 7500, "13": 7500, "23": 5000, "123": 10000}


def shapley(player: str) -> Fraction:
    befores = ["".join(order).partition(player)[0] for order in permutations("123")]
    gains = [VALUES["".join(sorted(before + player))] - VALUES["".join(sorted(before))] for before in befores]
    return Fraction(sum(gains), len(gains))


phi1, phi2, phi3 = (partial(shapley, player) for player in "123")
