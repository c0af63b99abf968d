"""Faults of an assignment that loads, and would yet grade badly. Each names its file, its place and the fix."""

import math
import re
from collections.abc import Iterator, Mapping
from dataclasses import replace

from grader.authoring import other_keys, slips
from grader.authoring.empty_chains import empty_arguments
from grader.authoring.keys_as_answers import as_text, reading_keys, with_parts
from grader.authoring.leaks import KINDS_WITH_KEYS, Leaks, key_is_given
from grader.authoring.quotations import definitions_in_front_matter, text_in
from grader.authoring.solutions import worked_solutions
from grader.authoring.suites import faults_of_tests
from grader.checks.checker import Attempt, Checker
from grader.checks.scheme import scheme_of
from grader.checks.written import KINDS, WrittenChecks
from grader.course.files import packed, text_of
from grader.course.model import Assignment, Part, Problem
from grader.course.settings import AssignmentError
from grader.expr import operations as ops
from grader.expr.latex import latex
from grader.expr.tree import Node, number
from grader.grading import Script
from grader.immutable import immutable
from grader.report import Result

_TOLERANCES = ("tolerance", "relative", "coefficients")
_POINTS = r"\W*\((\d+(?:\.\d+)?) (?:bonus )?(?:points?|marks?)\b"
_MOST_SLIPS = 60
_SKIPPED = Result("unchecked", "")


def faults(checker: Checker) -> Iterator[str]:
    assignment = checker.assignment
    solved = worked_solutions(checker)
    yield from _of_the_solutions(checker, solved)
    answers = solved.answers if solved else {}
    as_keys = reading_keys(assignment)
    lenient = WrittenChecks(replace(as_keys, proofs=False))
    exact = other_keys.checks_with(with_parts(as_keys, _without_tolerances), other_keys.also_accepted)
    for problem in assignment.problems:
        yield from _of_the_code(checker, problem)
        yield from _of_the_plain_kernel(checker, problem)
        for part in problem.parts:
            for fault in _of_the_points(problem, part):
                yield str(fault)
            if part.suite:
                yield from map(str, faults_of_tests(checker.suites, part, assignment.starters))
            if part.kind in KINDS:
                judge = _Judge(part, checker.written, answers)
                found = (
                    *_of_other_keys(replace(judge, checks=lenient)),
                    *_of_mistakes(replace(judge, checks=lenient)),
                    *_of_slips(replace(judge, checks=lenient), replace(judge, checks=exact)),
                    *_of_options(judge),
                    *_of_empty_chains(judge),
                )
                yield from map(str, found)
    yield from map(str, _of_leaks(assignment, checker.written, answers))
    total = sum(part.points for part in assignment.parts if not part.bonus)
    if assignment.points is not None and not math.isclose(total, assignment.points):
        words = f"it says {assignment.points:g}, and the parts add up to {total:g} without the bonus. Change either."
        yield f"{assignment.folder / 'assignment.yaml'}: points: {words}"


@immutable
class _Judge:
    part: Part
    checks: WrittenChecks
    answers: Mapping[str, str]
    """The worked solution's, for the parts that this one follows."""

    def __call__(self, text: str) -> Result:
        return self.checks.result(self.part.id, {**self.answers, self.part.id: text})


def _without_tolerances(part: Part) -> Part:
    values = {name: value for name, value in part.question.values.items() if name not in _TOLERANCES}
    return replace(part, question=replace(part.question, values=values))


def _of_the_solutions(checker: Checker, solved: Script | None) -> Iterator[str]:
    folder = checker.assignment.reference / "solutions"
    if not any(part.kind in KINDS for part in checker.assignment.parts):
        return
    if solved is None:
        yield f"{folder}: it is missing. Write a file <problem>.md there for each problem, as a student would answer."
        return
    report = solved.report(lambda attempt: checker.check(attempt) if checker.written.has(attempt.id) else (_SKIPPED,))
    yield from (f"{folder}: {warning}" for warning in report.warnings)
    for part in report.parts:
        place = f"{folder / part.id.partition('.')[0]}.md: Answer {part.id}"
        if part.verdict == "missing" and part.kind in KINDS:
            yield f"{place}: there is no worked answer. Write one under `### Answer {part.id}`."
        elif part.kind in KINDS and part.verdict != ("review" if part.kind == "text" else "correct"):
            yield f"{place}: it is graded {part.verdict}. Mend it, or the key.\n{part.result.message}"


def _of_the_code(checker: Checker, problem: Problem) -> Iterator[str]:
    if not problem.code:
        return
    device, reference = checker.judge.device, checker.assignment.reference
    file = reference / device / f"{problem.code.function}.py"
    if not file.is_file():
        yield f"{file}: it is missing. Write a kernel there that shows that full marks can be had on the {device}."
        return
    results = checker.check(Attempt(problem.id, (file.read_text(encoding="utf-8"),)))
    if results[0].verdict != "correct":
        said = f"{results[0].message}\n{results[0].instructor_note}"
        yield f"{file}: it is graded {results[0].verdict}. Mend it, or the task.\n{said}"
    elif results[-1].verdict in ("partial", "wrong") and any(part.kind == "speed" for part in problem.parts):
        fix = f"Its speed varies from run to run. Lower `code.speed.{device}.of_tuned` in {problem.id}.md."
        yield f"{file}: it misses the target for speed. {fix}\n{results[-1].message}"
    elif results[-1].measurements.get("efficiency") and results[-1].measurements.get("floor") is None:
        yield f"{file}: the scale for speed could not be set. {results[-1].alert}".strip()


def _of_the_plain_kernel(checker: Checker, problem: Problem) -> Iterator[str]:
    file = checker.assignment.reference / "plain" / f"{problem.code.function}.py" if problem.code else None
    if file and file.is_file() and any(part.kind == "speed" for part in problem.parts):
        speed = checker.check(Attempt(problem.id, (file.read_text(encoding="utf-8"),)))[-1]
        if speed.verdict == "correct":
            fix = f"Write a faster tuned kernel, or raise `code.speed` in {problem.id}.md."
            yield f"{file}: it earns full marks for speed. {fix}\n{speed.message}"


def _of_the_points(problem: Problem, part: Part) -> Iterator[AssignmentError]:
    stated = re.search(re.escape(part.id) + _POINTS, problem.statement)
    if stated and not math.isclose(float(stated[1]), part.points):
        yield part.question.error(
            "points", f"it is {part.points:g}, and the statement says {stated[1]}. Make them agree."
        )


def _of_other_keys(judge: _Judge) -> Iterator[AssignmentError]:
    for at, key in enumerate(scheme_of(judge.part).also_accepted):
        result = judge(as_text(key))
        if result.verdict == "correct" and result.other_key <= at and not _has_tolerance(judge.part):
            yield judge.part.secret.error(f"also_accepted.{at}", "it equals a key before it. Remove it.")


def _has_tolerance(part: Part) -> bool:
    return any(name in part.question.values for name in _TOLERANCES)


def _of_mistakes(judge: _Judge) -> Iterator[AssignmentError]:
    for name, mistake in scheme_of(judge.part).mistakes.items():
        result = judge(as_text(mistake.answer))
        if result.verdict == "correct":
            fault = "it is accepted as right. Tighten the tolerance, or remove the mistake if it is none."
        elif result.mistake and result.mistake != name:
            fault = f"it gets the feedback of `{result.mistake}`, which it cannot be told from. Keep one of them."
        elif (
            mistake.points and result.verdict == "partial" and result.share * judge.part.points > mistake.points + 1e-9
        ):
            fault = "its right entries earn more than its `points`. Remove those, or raise them."
        elif not result.mistake and result.verdict != "review":
            fault = (
                f"its feedback is never given. Write it in the form that the part asks for. It gets: {result.message}"
            )
        else:
            continue
        yield judge.part.secret.error(f"mistakes.{name}", fault)


def _slips_of(key: Node, part: Part) -> list[tuple[str, Node]]:
    return [*slips.of_the_whole(key), *(slips.within(key) if part.kind == "formula" else ())][:_MOST_SLIPS]


def _of_slips(judge: _Judge, exact: _Judge) -> Iterator[AssignmentError]:
    part = judge.part
    if part.kind == "relation" or (key := judge.checks.key(part.id)) is None:
        return
    keys = [key, *filter(None, (exact.checks.key(each.id) for each in other_keys.also_accepted(part)))]
    changes = [change for each in keys for change in _slips_of(each, part)]
    if part.kind == "witness":
        if all(judge(latex(node)).verdict == "correct" for _, node in [*changes, ("", ops.multiply(number(0), key))]):
            yield part.secret.error("conditions", "the example's opposite, its double and zero all meet them. Add one.")
        return
    for words, node in changes:
        if judge(text := latex(node)).verdict == "correct" and exact(text).verdict in ("wrong", "partial"):
            field = next(name for name in _TOLERANCES if name in part.question.values)
            yield part.question.error(field, f"it is too loose to tell the key from {words}, `{text}`. Tighten it.")
            return


def _of_empty_chains(judge: _Judge) -> Iterator[AssignmentError]:
    part = judge.part
    if part.kind != "derivation" or judge(solution := judge.answers.get(part.id, "")).verdict != "correct":
        return
    for kind, chain in empty_arguments(part, solution):
        if judge(chain).verdict == "correct":
            fix = "Keep only milestones that neither end has, or ask for more `lines`."
            yield part.secret.error("milestones", f"a chain that {kind} earns the points: `{chain}`. {fix}")
            return


def _of_options(judge: _Judge) -> Iterator[AssignmentError]:
    for option, others in judge.part.question.values.get("options", {}).items():
        for spelling in (option, *others):
            if (found := judge(spelling).read_as) != option:
                fault = (
                    f"`{spelling}` is read as {f'`{found}`' if found else 'no option'}. Spell it so that it names one."
                )
                yield judge.part.question.error(f"options.{option}", fault)


def _of_leaks(assignment: Assignment, checks: WrittenChecks, answers: Mapping[str, str]) -> Iterator[AssignmentError]:
    """A handout holds every file of the assignment's folder, and each problem's front matter too."""
    leaks = Leaks(assignment, answers)
    files = packed(assignment.folder, assignment.folder)
    shown_in = {name: leaks.anywhere(text_in(name, content)) for name, content in files.items()}
    for problem in assignment.problems:
        file = f"{problem.id}.md"
        own = {
            "the statement": re.sub(_POINTS, " ", problem.statement),
            "the front matter, which students can read,": definitions_in_front_matter(
                text_of(assignment.folder / file)
            ),
        }
        for part in problem.parts:
            if part.kind not in KINDS_WITH_KEYS or key_is_given(part):
                continue
            places = {place: shown for place, text in own.items() if (shown := leaks.in_own_problem(part, text))}
            others = {name: found[part.id] for name, found in shown_in.items() if part.id in found}
            places |= {name: shown for name, shown in others.items() if name != file or not places}
            fix = f"Reword it or, if it must be there, give the part `key_is_given: true` in {part.secret.file}."
            for place, shown in places.items():
                result = _Judge(part, checks, answers)(shown)
                is_right = "correct" in (result.verdict, result.suggested)
                worth = "is a right answer" if is_right else "earns some of its points"
                yield part.question.error("", f"{place} shows `{shown}`, which {worth}. {fix}")
