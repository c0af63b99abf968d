"""Checking a stored answer again: as a marker has corrected it, or against keys that markers have accepted."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import cache, partial

from grader.checks.checker import isolated
from grader.checks.scheme import scheme_of
from grader.checks.written import WrittenChecks
from grader.course.model import Assignment, Part
from grader.course.settings import running_plugins
from grader.report import PartReport, Report, Result

Loaded = tuple[Assignment, WrittenChecks]


class Checks:
    """The assignment is loaded only once an answer has to be checked."""

    def __init__(self, load: Callable[[], Loaded]) -> None:
        self._load = cache(load)
        self._with_keys: dict[tuple[object, ...], WrittenChecks] = {}
        self._results: dict[tuple[object, ...], Result] = {}

    def of(self, report: Report) -> Loaded:
        """The statements that this student was set, and the checks of their answers. All else goes through here."""
        own = self._load()[1].with_variant(report.variant)
        return own.assignment, own

    def lacks_numbers(self, report: Report, part: str) -> bool:
        """Whether the part's key depends on the student's own numbers, and it is not known whose the report is."""
        return not report.variant and any(each.id == part and each.given for each in self._load()[0].parts)

    def result(self, report: Report, part: str, answers: Mapping[str, str], keys: Sequence[str] = ()) -> Result:
        """Raises AssignmentError if one of the further `keys` cannot be this part's."""
        assignment, checks = self.of(report)
        if keys:
            if (wanted := (checks, part, *keys)) not in self._with_keys:
                self._with_keys[wanted] = _accepting(assignment, checks, part, keys)
            checks = self._with_keys[wanted]
        attempt = (checks, part, *(answers.get(each, "") for each in (part, *checks.follows(part))))
        if attempt not in self._results:
            self._results[attempt] = isolated(partial(checks.result, part, answers), part)
        return self._results[attempt]

    def by_more_keys(self, report: Report, part: PartReport, keys: Sequence[str]) -> Result:
        """The part's result if these keys were under `also_accepted`. Nobody loses by them.

        They say nothing of an answer for its student's own numbers.
        """
        old = part.result
        if part.verdict in ("correct", "missing", "error") or part.is_in_unread_file:
            return old
        if part.numbers or self.lacks_numbers(report, part.id):
            return old
        answers = {each.id: each.answer for each in report.parts}
        new = self.result(report, part.id, answers, keys)
        if part.needs_a_person and self.result(report, part.id, answers).message != old.message:
            # The doubt is about the file, which is not at hand, and no key removes it.
            is_now_right = part.verdict == "review" and new.verdict == "correct"
            return replace(old, suggested="correct") if is_now_right else old
        return replace(new, ignored=old.ignored) if _rank(new) > _rank(old) else old


def _rank(result: Result) -> tuple[bool, bool, bool, float]:
    is_open = result.verdict in ("review", "unreadable")
    return result.verdict == "correct", result.suggested == "correct", is_open, result.share


def _accepting(assignment: Assignment, checks: WrittenChecks, part: str, keys: Sequence[str]) -> WrittenChecks:
    """Checks of this part and of those that it builds on, since preparing all the others takes time."""
    needed = {part}
    for each in reversed(assignment.parts):
        needed.update(checks.follows(each.id) if each.id in needed else ())
    problems = tuple(
        replace(
            problem,
            parts=tuple(_with(each, keys) if each.id == part else each for each in problem.parts if each.id in needed),
        )
        for problem in assignment.problems
    )
    with running_plugins({each.plugin for each in assignment.parts}):
        return WrittenChecks(replace(assignment, problems=problems))


def _with(part: Part, keys: Sequence[str]) -> Part:
    is_a_list = part.kind == "choice" and part.question.values.get("several")
    more = [[option.strip() for option in key.split(",")] if is_a_list else key for key in keys]
    values = {**part.secret.values, "also_accepted": [*scheme_of(part).also_accepted, *more]}
    return replace(part, secret=replace(part.secret, values=values))
