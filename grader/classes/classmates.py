"""For the instructor: answers that fit a classmate's numbers, and numbers that have changed since the last run."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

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
        found: dict[str, dict[str, list[str]]] = {}
        for part, answers in self._not_right.items():
            draws = OtherDraws(self._checker.written, part, variants, self._right.get(part, {}))
            for submission, own, answer in answers:
                if owners := [each for each in draws.owners_for(answer.answer, answer.result.read_as) if each != own]:
                    found.setdefault(submission, {})[part] = owners
        # Those with the most such answers first, since one may well be chance.
        for submission, parts in sorted(found.items(), key=lambda each: -len(each[1])):
            yield _fact(submission, parts, len(variants) - 1)


def _fact(submission: str, parts: Mapping[str, Sequence[str]], handouts: int) -> str:
    """`parts` has the owners whose numbers each answer fits."""
    counts = Counter(owner for owners in parts.values() for owner in owners)
    best = [owner for owner, count in counts.items() if count == max(counts.values())]
    fitting = [part for part, owners in parts.items() if best[0] in owners]
    alike = [owner for owner in best if all(owner in parts[part] for part in fitting)]
    answers = f"the answers to {listed(fitting)} are" if fitting[1:] else f"the answer to {fitting[0]} is"
    others = "".join(f" {part} fits those of {listed(parts[part], 3)}." for part in parts if part not in fitting)
    return (
        f"{submission}: {answers} not right for this student's numbers, but right for those of {listed(alike, 3)} "
        f"({len(alike)} of {handouts} other handouts).{others}"
    )
