"""All that earns points in a part besides its key, each as the key of a part of its own, so that it can be examined."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from grader.checks import scheme
from grader.checks.entries import entries_of
from grader.checks.written import WrittenChecks
from grader.course.model import Assignment, Part
from grader.expr.latex import latex

_OF_THE_WHOLE = ("entry_points", "labels", "dimensions")


def also_accepted(part: Part) -> list[Part]:
    return _numbered(part, "key", scheme.with_other_keys(part))


def mistakes_with_points(part: Part) -> list[Part]:
    names = [name for name, mistake in scheme.scheme_of(part).mistakes.items() if mistake.points]
    return _numbered(part, "mistake", [scheme.with_mistake_as_key(part, name) for name in names])


def entries_with_points(part: Part, checks: WrittenChecks) -> list[Part]:
    if "entry_points" not in part.question.values or (key := checks.key(part.id)) is None:
        return []
    fields = {name: value for name, value in part.question.values.items() if name not in _OF_THE_WHOLE}
    single = replace(part, question=replace(part.question, values=fields))
    return _numbered(part, "entry", [scheme.with_key(single, latex(each), "key") for each in entries_of(key)])


def checks_with(assignment: Assignment, others: Callable[[Part], Sequence[Part]]) -> WrittenChecks:
    """The checks of its parts and of those made of them. Only verdicts are wanted of them, so the feedback is plain.

    They have no statements, so that an answer which a statement shows is judged as any other.
    """
    problems = tuple(
        replace(problem, statement="", parts=tuple(each for part in problem.parts for each in (part, *others(part))))
        for problem in assignment.problems
    )
    return WrittenChecks(replace(assignment, problems=problems, proofs=False, diagnoses=False))


def _numbered(part: Part, what: str, others: Sequence[Part]) -> list[Part]:
    """No author's id has a space, so these are free."""
    return [replace(each, id=f"{part.id} {what} {at}") for at, each in enumerate(others, 1)]
