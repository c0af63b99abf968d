"""Keys and mistakes are tried as answers, and may hold what an answer may not, such as a derivative."""

from collections.abc import Callable
from dataclasses import replace

from grader.checks.check import table_for_keys
from grader.course.model import Assignment, Part


def with_parts(assignment: Assignment, changed: Callable[[Part], Part]) -> Assignment:
    problems = (replace(problem, parts=tuple(map(changed, problem.parts))) for problem in assignment.problems)
    return replace(assignment, problems=tuple(problems))


def reading_keys(assignment: Assignment) -> Assignment:
    return with_parts(assignment, _reading_keys)


def as_text(answer: str | list[str]) -> str:
    return answer if isinstance(answer, str) else ", ".join(answer)


def _reading_keys(part: Part) -> Part:
    if part.kind not in ("formula", "number", "relation"):
        return part
    values = {**part.question.values, **({"worked_out": False} if part.kind != "relation" else {})}
    question = replace(part.question, values=values)
    return replace(part, table=table_for_keys(part.table), question=question, parameters=())
