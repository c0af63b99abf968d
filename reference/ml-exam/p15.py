"""Entropy and gain ratios, from the counts of refused and approved applications."""

from collections.abc import Sequence
from functools import partial
from math import log2

SPLITS = {
    "age": [(3, 2), (2, 3), (1, 4)],
    "job": [(6, 4), (0, 5)],
    "house": [(6, 3), (0, 6)],
    "credit": [(4, 1), (2, 4), (0, 4)],
}


def entropy(counts: Sequence[int] = (6, 9)) -> float:
    return -sum(count / sum(counts) * log2(count / sum(counts)) for count in counts if count)


def gain_ratio(feature: str) -> float:
    sizes = [sum(group) for group in SPLITS[feature]]
    remaining = sum(sum(group) * entropy(group) for group in SPLITS[feature]) / sum(sizes)
    return (entropy() - remaining) / entropy(sizes)


age, job, house, credit = (partial(gain_ratio, feature) for feature in SPLITS)
