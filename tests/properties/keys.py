"""The course's formula, relation and number keys as trees, each with the real check of its part."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

from grader.authoring.solutions import worked_solutions
from grader.checks.check import Keyed, key_text, table_for_keys
from grader.checks.checker import Checker
from grader.checks.scheme import scheme_of
from grader.checks.written import WrittenChecks
from grader.course.loading import load_assignment
from grader.course.model import Part
from grader.expr.tree import Name, Node
from grader.reading.relations import read_relations
from grader.reading.values import Form, read_value
from grader.report import Result

ASSIGNMENTS = ("ml-exam", "attention")

# The one part that has no key until an earlier part is answered.
_QUERY = (0, 1, 0, 0)
_EARLIER = {"a01.y3": {"a01.query": str(_QUERY)}}


@dataclass(frozen=True)
class CourseKey:
    part: Part
    text: str
    node: Node
    unit: str
    checks: WrittenChecks
    others: Sequence[tuple[Node, float]] = ()
    """The part's other keys and its mistakes, each with the share of the points that it earns."""

    @property
    def mode(self) -> Mapping[str, Any]:
        """The part's public fields, such as `up_to` and `tolerance`."""
        return self.part.question.values

    def judged(self, answer: str) -> Result:
        answers = {**_EARLIER.get(self.part.id, {}), self.part.id: f"{answer} {self.unit}".strip()}
        return self.checks.result(self.part.id, answers)


@cache
def course_keys() -> dict[str, CourseKey]:
    """By part id. Proofs are off, since they change the words of a verdict and never the verdict."""
    found = {}
    for name in ASSIGNMENTS:
        assignment = replace(load_assignment(name), proofs=False)
        checks = WrittenChecks(assignment)
        for part in assignment.parts:
            if part.kind in ("formula", "relation", "number"):
                found[part.id] = _key(part, checks)
    return found


@cache
def problem_set_keys() -> dict[str, CourseKey]:
    """Many keys only state a task, so the worked answer, which is what students write, counts as one too."""
    assignment = replace(load_assignment("problem-set"), proofs=False)
    checker = Checker(assignment)
    worked = worked_solutions(checker).answers
    found = {}
    for part in assignment.parts:
        if part.kind in ("formula", "number"):
            found[part.id] = _key(part, checker.written)
        if part.kind in ("formula", "relation"):
            answer = _key(part, checker.written, worked[part.id])
            if part.id not in found or answer.node != found[part.id].node:
                found[f"{part.id} worked"] = answer
    return found


def _key(part: Part, checks: WrittenChecks, text: str | None = None) -> CourseKey:
    mode, scheme = part.question.values, scheme_of(part)
    earlier = [_QUERY] if part.id in _EARLIER else [None] * len(mode.get("follows", ()))
    text = text or key_text(part, part.secret.split(Keyed)[0], earlier)
    assert text is not None, part.id
    shares = dict.fromkeys(scheme.also_accepted, 1.0)
    shares |= {each.answer: each.points / part.points for each in scheme.mistakes.values() if each.points}
    others = [(_read(part, other)[0], share) for other, share in shares.items()]
    return CourseKey(part, text, *_read(part, text), checks, others)


def _read(part: Part, text: str) -> tuple[Node, str]:
    """The tree, and its unit."""
    mode = part.question.values
    if part.kind == "relation":
        # The problem set gives sets, and each of those parts has one unknown.
        unknown = part.table.symbols[-1]
        subject = Name(unknown, (), unknown.shape) if text.startswith(("\\{", "[")) else None
        return read_relations(text, part.table, subject).condition, ""
    table = replace(table_for_keys(part.table), growth=mode.get("up_to") == "order")
    form = Form(
        numeric=part.kind == "number", unit=mode.get("unit", ""), admits_proportion=mode.get("up_to") == "factor"
    )
    value = read_value(text, table, form).values[0]
    return value.node, value.unit.written if value.unit else ""
