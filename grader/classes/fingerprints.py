"""Digests of all that a result depends on. A result is used again only under the same digest."""

import hashlib
import json
from collections.abc import Iterable
from functools import cache
from importlib.metadata import version
from pathlib import Path

from grader.checks.checker import Attempt, Checker
from grader.course.files import files_in

_PACKAGE = Path(__file__).parents[1]
# Reading is done anew in each run, and so is rendering.
_CHECKING = (
    "algebra",
    "checks",
    "course",
    "expr",
    "extraction",
    "kernels",
    "language",
    "lexing",
    "markup",
    "parsing",
    "reading",
    "sandbox",
    "selection",
    "suites",
    "testing.py",
    "immutable.py",
    "report.py",
    "limits.py",
)
_LIBRARIES = ("pint", "pylatexenc", "python-flint", "sympy")


def _digest(*values: object) -> str:
    return hashlib.sha256(json.dumps(values).encode()).hexdigest()[:32]


def _of_files(files: Iterable[Path]) -> str:
    return _digest(*((file.name, hashlib.sha256(file.read_bytes()).hexdigest()) for file in sorted(files)))


@cache
def engine() -> str:
    files = [file for file in _PACKAGE.rglob("*") if file.suffix in (".py", ".yaml")]
    checking = (file for file in files if file.relative_to(_PACKAGE).parts[0] in _CHECKING)
    return _digest(_of_files(checking), *map(version, _LIBRARIES))


def of_the_assignment(folder: Path) -> str:
    """Of all its files, with the keys."""
    return _of_files([*files_in(folder), *files_in(folder.parent.parent / "reference" / folder.name)])


class Fingerprints:
    def __init__(self, checker: Checker) -> None:
        assignment = checker.assignment
        common = _digest(engine(), repr(assignment.limits), assignment.proofs, assignment.diagnoses)
        own = {
            assignment.reference / f"{each.id}{suffix}" for each in assignment.problems for suffix in (".py", ".yaml")
        }
        # A problem's Python may read any other file that lies with the keys, and the public half's Python.
        beside = [file for file in files_in(assignment.reference) if file not in own and file.suffix != ".md"]
        shared = _of_files([*beside, *files_in(assignment.folder / "public")])
        given = (files_in(assignment.folder / each) for each in ("starter", "data") if assignment.tested)
        tests = _digest(shared, *map(_of_files, given))
        self._keys: dict[str, str] = {}
        for problem in assignment.problems:
            plugin = problem.parts[0].plugin
            python = _digest(_of_files([plugin]), shared) if plugin.is_file() else ""
            if problem.code:
                self._keys[problem.id] = _digest(common, python, problem.code.model_dump(), checker.device)
            for part in problem.parts:
                earlier = [self._keys[each] for each in checker.written.follows(part.id)]
                self._keys[part.id] = _digest(common, tests if part.suite else python, part.definition, earlier)

    def of(self, attempt: Attempt) -> str:
        return _digest(attempt.id, self._keys[attempt.id], attempt.texts, attempt.variants)
