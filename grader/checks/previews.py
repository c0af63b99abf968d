"""Checking without the keys: how each answer is read, and its faults of form. Nothing is tested for being true."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from grader.checks.check import Known
from grader.checks.checker import Attempt, Checker, Results, isolated
from grader.checks.marked_up import judged_as_shown
from grader.checks.needs import require_packages
from grader.checks.written import KINDS, refused
from grader.course.loading import load_assignment
from grader.course.model import Part, Problem
from grader.expr.operators.sizes import as_size
from grader.expr.symbols import Dim, Range, Shape, Symbol, Table, named
from grader.expr.tree import Name
from grader.reading.formulas import read_formula
from grader.report import Result, Variant

if TYPE_CHECKING:
    from grader.checks.code import CodeJudge

Disclosure = Mapping[str, Mapping[str, Any]]
"""By part, and as JSON: its answer's shape, and the spellings and shapes of its secret symbols. No value is in it."""


def disclosure(checker: Checker, variant: Variant | None = None) -> Disclosure:
    checks = checker.written.with_variant(variant)
    return {
        part.id: {
            "shape": (shape := checks.shape(part.id)) and named(shape),
            "symbols": [_outlined(symbol) for symbol in part.secret_symbols],
            # Earlier graders that read this format need the field. It is the same for all, so that it tells nothing.
            "givens": True,
        }
        for part in checks.assignment.parts
        if part.kind in KINDS
    }


def _outlined(symbol: Symbol) -> dict[str, Any]:
    return {
        "name": symbol.name,
        "spellings": symbol.spellings,
        "shape": named(symbol.shape),
        "over": [named([each.first, each.last]) for each in symbol.over],
        "parameters": [[name, named(shape)] for name, shape in symbol.parameters],
        "style": symbol.style,
        "marks": symbol.marks,
    }


def _shape(dims: Sequence[int | str], table: Table) -> Shape:
    sizes = {symbol.name: symbol for symbol in table.symbols}
    rows, columns = (dim if isinstance(dim, int) else sizes.get(dim) or _derived_size(dim, table) for dim in dims)
    return rows, columns


def _derived_size(name: str, table: Table) -> Dim:
    """One such as `d + 1`, whose name is its formula."""
    size = as_size(read_formula(name, table))
    assert size is not None, name
    return size


def _stand_ins(known: Disclosure, part: str, table: Table) -> list[Symbol]:
    return [
        Symbol(
            each["name"],
            tuple(map(tuple, each["spellings"])),
            "defined",
            shape := _shape(each["shape"], table),
            over=tuple(Range(*_shape(ends, table)) for ends in each["over"]),
            style=each["style"],
            marks=tuple(each["marks"]),
            parameters=tuple((name, _shape(dims, table)) for name, dims in each["parameters"]),
            body=Name(Symbol(each["name"], (), shape=shape), (), shape),
        )
        for each in known.get(part, {}).get("symbols", ())
    ]


class Previews:
    """It reads the assignment's public half alone, so nothing that it says can depend on a key."""

    def __init__(
        self,
        folder: Path,
        known: Disclosure,
        device: str = "auto",
        *,
        runs_tests: bool = False,
        variant: Variant | str | None = None,
    ) -> None:
        """Public tests are run with no secrets hidden, so `runs_tests` is for a student's own machine.

        `variant` is their numbers, or the owner that those are drawn for.
        """
        self._runs_tests = runs_tests
        assignment = load_assignment(folder, partial(_stand_ins, known))
        self.assignment = assignment.with_variant(
            assignment.variant_of(variant) if isinstance(variant, str) else variant
        )
        self._known = known
        self._device = device
        self._parts = {part.id: part for part in self.assignment.parts}
        self._tasks = {problem.id: problem for problem in self.assignment.problems if problem.code}

    def follows(self, part: str) -> Sequence[str]:
        return ()

    def labelled(self, speed: Result) -> Result:
        return speed

    def check(self, attempt: Attempt) -> Results:
        if problem := self._tasks.get(attempt.id):
            require_packages(self.assignment)
            found = isolated(partial(self._program, problem, attempt.texts[0]), attempt.id)
        elif self._parts[attempt.id].suite:
            found = isolated(partial(self._tested, self._parts[attempt.id], attempt.texts[0]), attempt.id)
        else:
            found = isolated(partial(self._written, self._parts[attempt.id], attempt.texts[0]), attempt.id)
        return (found,) if isinstance(found, Result) else found

    def _written(self, part: Part, answer: str) -> Results:
        told = self._known[part.id]
        known = Known(told["shape"] and _shape(told["shape"], part.table), part.secret_symbols)
        preview = KINDS[part.kind].preview(part, known)
        limits = self.assignment.limits
        return (refused(answer, limits) or judged_as_shown(preview, answer, limits),)

    def _tested(self, part: Part, files: str) -> Results:
        if not self._runs_tests:
            return (Result("unchecked", "The code was found."),)
        from grader.checks.tested import SuiteJudge
        from grader.sandbox.secrets import Secrets

        return (SuiteJudge(self.assignment, Secrets(()), unconfined=True, has_keys=False).check(part, files),)

    @cached_property
    def _judge(self) -> "CodeJudge":
        from grader.checks.code import CodeJudge
        from grader.sandbox.secrets import Secrets

        return CodeJudge(
            self._device, self.assignment.limits, Secrets(()), unconfined=True, plots=False, self_check=True
        )

    def _program(self, problem: Problem, source: str) -> Results:
        assert problem.code
        if not problem.parts[0].plugin.is_file():
            return (Result("unchecked", "The function was found. It was not run, since the task has no public cases."),)
        correct, speed = self._judge.check(problem.code, problem.parts[0].plugin, source)
        if correct.verdict in ("wrong", "partial"):
            return replace(correct, verdict="wrong", message=f"Public cases: {correct.message}"), speed
        if correct.verdict == "review":
            return replace(correct, verdict="unchecked"), Result("unchecked", "It was not timed here.")
        passed = correct.message.replace("All ", "The ", 1).replace(" cases", " public cases", 1)
        return (
            replace(correct, verdict="unchecked", message=f"{passed} The hidden cases were not checked."),
            replace(speed, verdict="unchecked", message=f"{speed.message}\nIt is timed anew on the grading device."),
        )
