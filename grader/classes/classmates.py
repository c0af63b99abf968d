"""For the instructor: answers that fit a classmate's numbers, and numbers that have changed since the last run."""

from collections.abc import Iterator

from grader.checks.checker import Checker
from grader.checks.other_draws import OtherDraws
from grader.report import PartReport, Report, Variant
from grader.submissions.names import listed
from grader.submissions.owners import COMMON


class Classmates:
    def __init__(self, checker: Checker) -> None:
        self._checker = checker
        self._variants: dict[str, Variant] = {}
        self._right: dict[str, dict[str, str]] = {}
        self._not_right: dict[str, list[tuple[str, str, PartReport]]] = {}
        self._changed: list[str] = []

    def note(self, report: Report, earlier: Report | None) -> None:
        """`earlier` is the same submission's in the last run."""
        if not (variant := report.variant):
            return
        before = earlier.variant.values if earlier and earlier.variant else {}
        if any(variant.values.get(problem, values) != values for problem, values in before.items()):
            self._changed.append(report.submission)
        if variant.owner == COMMON:
            return
        self._variants[variant.owner] = variant
        for part in (each for each in report.parts if each.numbers and self._checker.written.has(each.id)):
            if part.verdict == "correct":
                self._right.setdefault(part.id, {})[variant.owner] = part.result.read_as
            elif part.verdict in ("wrong", "partial") or part.result.suggested in ("wrong", "partial"):
                self._not_right.setdefault(part.id, []).append((report.submission, variant.owner, part))

    def notes(self, on_the_roster: frozenset[str]) -> Iterator[str]:
        """`on_the_roster` are all the owners of numbers, also those who handed in nothing."""
        if self._changed:
            yield (
                f"These were graded on other numbers than in the last run: {listed(self._changed)}. "
                "Unless they got new handouts, undo the change to the roster, the parameters or the seed."
            )
        if not self._not_right:
            return
        absent = map(self._checker.assignment.variant_of, on_the_roster - self._variants.keys())
        variants = sorted([*self._variants.values(), *absent], key=lambda each: each.owner)
        for part, answers in self._not_right.items():
            draws = OtherDraws(self._checker.written, part, variants, self._right.get(part, {}))
            for submission, own, found in answers:
                if owners := [each for each in draws.owners_for(found.answer, found.result.read_as) if each != own]:
                    yield (
                        f"{submission}, {part}: the answer is not right for this student's numbers, and is right for "
                        f"those of {listed(owners, 3)} ({len(owners)} of {len(variants) - 1} other handouts)."
                    )
