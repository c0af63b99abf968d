"""For which of many draws of the parameters an answer is right. Checking it against each would take too long."""

import math
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cached_property

from grader.checks.check import Numbers
from grader.checks.written import WrittenChecks
from grader.course.settings import AssignmentError
from grader.report import Variant

_FEW = 25


class OtherDraws:
    def __init__(self, checks: WrittenChecks, part: str, variants: Sequence[Variant], right: Mapping[str, str]) -> None:
        """`right` has, by their owners, how the answers that are known to be right were read."""
        self._checks, self._part, self._right = checks, part, right
        problem = part.partition(".")[0]
        self._alike: dict[tuple[str, ...], list[Variant]] = {}
        for each in variants:
            self._alike.setdefault(tuple(each.values[problem].values()), []).append(each)

    def owners_for(self, answer: str, read_as: str) -> Iterator[str]:
        """A number is tried on the nearest keys. Among many draws, anything else is found only beside its twin."""
        numbers = _flat(self._checks.numbers_in(self._part, answer))
        is_numeric = bool(numbers and self._keys)
        if is_numeric:
            near = [each for each, key in self._keys.items() if len(key) == len(numbers)]
            draws = sorted(near, key=lambda each: _distance(numbers, self._keys[each]))
        elif len(self._alike) <= _FEW:
            draws = list(self._alike)
        else:
            draws = [
                own for own, all_ in self._alike.items() if read_as in (self._right.get(one.owner) for one in all_)
            ]
        for draw in draws:
            if self._is_right(answer, self._alike[draw][0]):
                yield from (each.owner for each in self._alike[draw])
            elif is_numeric:
                return

    def _is_right(self, answer: str, variant: Variant) -> bool:
        with suppress(AssignmentError):
            return self._checks.with_variant(variant).result(self._part, {self._part: answer}).verdict == "correct"
        return False

    @cached_property
    def _keys(self) -> dict[tuple[str, ...], list[float]]:
        keys = {}
        for draw, variants in self._alike.items():
            with suppress(AssignmentError):
                keys[draw] = _flat(self._checks.with_variant(variants[0]).numbers_of_the_key(self._part))
        return {draw: key for draw, key in keys.items() if key}


def _flat(numbers: Numbers | None) -> list[float]:
    if isinstance(numbers, list):
        return [cell for each in numbers for cell in _flat(each)]
    return [] if numbers is None else [float(numbers) if abs(numbers) < sys.float_info.max else math.inf]


def _distance(answer: Sequence[float], key: Sequence[float]) -> float:
    return max(abs(ours - theirs) for ours, theirs in zip(answer, key, strict=True))
