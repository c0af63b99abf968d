"""Which of a class's answers to one part go together."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal

from grader.checks.amounts import Amount
from grader.immutable import immutable
from grader.report import PartReport

_Answer = tuple[str, PartReport]
"""A submission's name, and its answer."""


@immutable
class Group:
    """Answers to one part that come to the same and were marked alike."""

    answers: Sequence[_Answer]

    @property
    def part(self) -> PartReport:
        return self.answers[0][1]

    @property
    def submissions(self) -> list[str]:
        return [name for name, _ in self.answers]

    @property
    def readings(self) -> list[tuple[str, int]]:
        """The ways in which they were read, each with its count, the commonest first."""
        # Where each student has their own numbers, no value is the group's.
        if self.part.numbers:
            return []
        return Counter(part.result.read_as for _, part in self.answers if part.result.read_as).most_common()


def likeness(part: PartReport) -> tuple[object, ...]:
    """The same for answers that are equivalent, and so can be marked as one."""
    result = part.result
    content: object = result.signature or (result.read_as, result.message) if result.read_as else part.digest
    # What was set aside or not understood may matter to a person, so such answers go together only if they are equal.
    content = part.digest if part.verdict in ("review", "unreadable") else content
    return (part.verdict, part.points, part.numbers, content)


def grouped(answers: Iterable[_Answer]) -> list[Group]:
    """By named mistake, else by likeness, and wrong numbers within the tolerance. The largest comes first."""
    alike: dict[tuple[object, ...], list[_Answer]] = {}
    for name, part in answers:
        mistake = None if part.needs_a_person else part.result.mistake
        alike.setdefault((part.points, mistake) if mistake else likeness(part), []).append((name, part))
    groups: list[list[_Answer]] = []
    numbers: dict[tuple[str, float, str], list[tuple[Amount, list[_Answer]]]] = {}
    for group in sorted(alike.values(), key=len, reverse=True):
        part = group[0][1]
        if not (part.needs_a_person or part.result.mistake) and (amount := Amount.in_signature(part.result.signature)):
            numbers.setdefault((part.verdict, part.points, part.numbers), []).append((amount, group))
        else:
            groups.append(group)
    groups += (joined for own in numbers.values() for joined in _within_tolerance(own))
    return [Group(group) for group in sorted(groups, key=len, reverse=True)]


def _within_tolerance(numbers: Sequence[tuple[Amount, list[_Answer]]]) -> Iterator[list[_Answer]]:
    """Each group holds those that would all be right if one of them were the key. So none grows by a chain of steps."""
    tolerance, relative = (Decimal(repr(each)) for each in (numbers[0][0].tolerance, numbers[0][0].relative))
    values = sorted((tuple(map(Decimal, each)), at) for at, (own, _) in enumerate(numbers) for each in own.readings)
    firsts = [value[0] for value, _ in values]

    def accepted_by(key: Sequence[Decimal]) -> set[int]:
        allowed = [max(tolerance, relative * abs(cell)) for cell in key]
        near = values[bisect_left(firsts, key[0] - allowed[0]) : bisect_right(firsts, key[0] + allowed[0])]
        return {
            at
            for value, at in near
            if len(value) == len(key)
            and all(abs(a - b) <= most for a, b, most in zip(value, key, allowed, strict=True))
        }

    candidates = [(own, accepted_by(value) | {own}) for value, own in values]
    left = set(range(len(numbers)))
    for own, accepted in sorted(candidates, key=lambda each: -sum(len(numbers[at][1]) for at in each[1])):
        if own in left:
            yield [answer for at in sorted(accepted & left) for answer in numbers[at][1]]
            left -= accepted
