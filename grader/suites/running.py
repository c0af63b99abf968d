"""One run of pytest over a folder's tests, with a program in the place of the fixture `student`."""

import contextlib
import gc
import importlib
import inspect
import os
import re
import sys
import warnings
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Literal
from unittest import mock

import numpy as np
import pytest

from grader.course.settings import AssignmentError
from grader.course.suites import files_named
from grader.immutable import immutable
from grader.report import Picture
from grader.suites.crossing import Unsendable
from grader.suites.errors import Raised
from grader.suites.messages import TooLarge
from grader.suites.process import Ended, Record
from grader.suites.program import Program, StandIn
from grader.suites.seeding import generators_restored, seed_all, seed_from

# Each costs the whole time limit.
_MOST_TIMEOUTS = 3
_MOST_LINES = 12
_FINISHED = (pytest.ExitCode.OK, pytest.ExitCode.TESTS_FAILED, pytest.ExitCode.NO_TESTS_COLLECTED)
_UNWANTED_PLUGINS = ("cacheprovider", "faulthandler", "terminal", "doctest", "unraisableexception", "threadexception")


@immutable
class Tests:
    """A part's tests in one folder: the public or the hidden ones."""

    folder: Path
    selectors: tuple[str, ...]
    is_public: bool
    data: Path
    solution: tuple[Path, str] | None
    """The folder of the author's solution and the name of its module. A self-check has none."""
    parameters: Mapping[str, object] = field(default_factory=dict)

    @property
    def files(self) -> list[Path]:
        return [self.folder / file for file in files_named(self.selectors) if (self.folder / file).is_file()]


@dataclass
class Outcome:
    """Of one case of one test."""

    test: str
    """The function's id, which its parametrised cases share."""
    title: str
    case: str
    weight: float
    is_public: bool
    status: Literal["passed", "failed", "undecided", "broken"] = "undecided"
    """It is `undecided` if it was not run, and `broken` if its author is at fault."""
    message: str = "It was not run."
    record: Record = field(default_factory=lambda: Record(0))
    pictures: list[Picture] = field(default_factory=list)

    @property
    def passed(self) -> bool:
        return self.status == "passed"


def run_tests(tests: Tests, program: Program | None, seed: str) -> dict[str, Outcome]:
    """By pytest's id of each case. With no program they are only collected. Raises AssignmentError."""
    plugin = _Plugin(tests, program, seed)
    arguments = [
        *map(str, tests.files),
        *(f"--rootdir={tests.folder}", f"--confcutdir={tests.folder}", "-c", os.devnull),
        *("--import-mode=importlib", "--capture=sys", "--strict-markers"),
        *(word for name in _UNWANTED_PLUGINS for word in ("-p", f"no:{name}")),
    ]
    with _own_imports(tests), generators_restored(), warnings.catch_warnings(), _pytests_environment():
        seed_all(seed_from(seed))
        status = pytest.main(arguments, [plugin])
    # Failed tests leave their arrays in cycles, and the command line collects those rarely.
    gc.collect(0)
    if plugin.was_interrupted:
        raise KeyboardInterrupt
    if plugin.faults or status not in _FINISHED:
        cause = "\n".join(plugin.faults) or f"pytest ended with {getattr(status, 'name', status)}"
        raise AssignmentError(f"{tests.folder}: {', '.join(tests.selectors)} cannot be run: {cause}")
    return plugin.outcomes


def selects(selector: str, case: str) -> bool:
    return f"{case.partition('[')[0]}::".startswith(f"{selector}::")


@contextlib.contextmanager
def _pytests_environment() -> Iterator[None]:
    """The tests run alike whatever plug-ins and options the grading machine's pytest has."""
    with mock.patch.dict(os.environ, PYTEST_DISABLE_PLUGIN_AUTOLOAD="1", PYTEST_ADDOPTS="", PYTEST_PLUGINS=""):
        yield


@contextlib.contextmanager
def _own_imports(tests: Tests) -> Iterator[None]:
    """Tests import the modules beside them. None stays imported, so no student's run leaves state for the next."""
    folders = [tests.folder, *(tests.solution[:1] if tests.solution else ()), tests.data.parent / "starter"]
    names = {
        each.relative_to(folder).parts[0].removesuffix(".py") for folder in folders for each in folder.rglob("*.py")
    }

    def take_out() -> dict[str, Any]:
        own = [name for name in list(sys.modules) if name.partition(".")[0] in names]
        return {name: sys.modules.pop(name) for name in own}

    earlier, path, writes = take_out(), sys.path[:], sys.dont_write_bytecode
    sys.path[:0], sys.dont_write_bytecode = map(str, folders), True
    importlib.invalidate_caches()
    try:
        yield
    finally:
        take_out()
        sys.modules.update(earlier)
        sys.path[:], sys.dont_write_bytecode = path, writes


class _Plugin:
    def __init__(self, tests: Tests, program: Program | None, seed: str) -> None:
        self.outcomes: dict[str, Outcome] = {}
        self.faults: list[str] = []
        self.was_interrupted = False
        self._tests = tests
        self._program = program
        self._seed = seed

    @pytest.fixture(scope="session")
    def student(self) -> StandIn:
        """The student's module."""
        assert self._program
        return StandIn(self._program)

    @pytest.fixture(scope="session")
    def reference(self) -> object:
        """The same module of the author's solution, imported here."""
        if self._tests.solution is None:
            pytest.skip("It needs the solution, which is not here.")
        return importlib.import_module(self._tests.solution[1])

    @pytest.fixture(scope="session")
    def data(self) -> Path:
        """The assignment's folder of data."""
        return self._tests.data

    @pytest.fixture(scope="session")
    def parameters(self) -> Mapping[str, object]:
        """The student's own values of the problem's parameters."""
        return dict(self._tests.parameters)

    @pytest.fixture
    def rng(self, request: pytest.FixtureRequest) -> np.random.Generator:
        return np.random.default_rng(seed_from(self._seed, request.node.nodeid, "rng"))

    def pytest_configure(self, config: pytest.Config) -> None:
        config.addinivalue_line("markers", "points(weight): the test's share of its part's points")

    def pytest_collectreport(self, report: pytest.CollectReport) -> None:
        if report.failed:
            self.faults.append(report.longreprtext[-1500:])

    def pytest_keyboard_interrupt(self, excinfo: pytest.ExceptionInfo[BaseException]) -> None:
        self.was_interrupted = excinfo.type is KeyboardInterrupt

    def pytest_collection_modifyitems(self, items: list[pytest.Item]) -> None:
        items[:] = [item for item in items if any(selects(each, item.nodeid) for each in self._tests.selectors)]

    def pytest_collection_finish(self, session: pytest.Session) -> None:
        for item in session.items:
            test, _, case = item.nodeid.partition("[")
            match getattr(item.get_closest_marker("points"), "args", (1,)):
                case [int() | float() as weight] if 0 <= weight < float("inf"):
                    outcome = Outcome(test, _title(item), case.removesuffix("]"), weight, self._tests.is_public)
                    self.outcomes[item.nodeid] = outcome
                case _:
                    self.faults.append(f"{test}: `points` takes one number that is not negative.")

    def pytest_runtestloop(self) -> bool | None:
        return True if self._program is None or self.faults else None

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtest_setup(self, item: pytest.Item) -> None:
        assert self._program
        outcome = self.outcomes[item.nodeid]
        outcome.status, outcome.message = "passed", ""
        if sum(each.record.timed_out for each in self.outcomes.values()) >= _MOST_TIMEOUTS:
            pytest.skip("It was not run, since the program kept running out of time.")
        seed_all(seed_from(self._seed, item.nodeid))
        outcome.record = self._program.begin(seed_from(self._seed, item.nodeid, "theirs"), outcome.pictures)

    def pytest_runtest_makereport(self, item: pytest.Item, call: pytest.CallInfo[None]) -> pytest.TestReport:
        """It must be no wrapper: a `unittest.TestCase`'s failure is put in `call` only by an earlier hook."""
        outcome = self.outcomes[item.nodeid]
        if outcome.status == "passed" and (call.excinfo or outcome.record.fault):
            self.outcomes[item.nodeid] = _ended_by(call.excinfo.value if call.excinfo else Ended(), outcome)
        # pytest would render the traceback, which is slow and is never shown.
        return pytest.TestReport(item.nodeid, item.location, {}, "failed" if call.excinfo else "passed", "", call.when)


def _title(item: pytest.Item) -> str:
    """A docstring's first line, or the function's name in words."""
    if isinstance(item, pytest.Function) and (docstring := inspect.getdoc(item.function)):
        return docstring.partition("\n")[0].rstrip(".")
    return item.name.partition("[")[0].removeprefix("test").replace("_", " ").strip()


def _ended_by(error: BaseException, outcome: Outcome) -> Outcome:
    match error:
        case pytest.skip.Exception() | pytest.xfail.Exception():
            return replace(outcome, status="undecided", message=str(error) or "It was skipped.")
        case Unsendable() | TooLarge() | pytest.FixtureLookupError():
            cause = f"There is no fixture `{error.argname}`." if isinstance(error, pytest.FixtureLookupError) else error
            return replace(outcome, status="broken", message=str(cause))
        case _ if outcome.record.fault:
            message = outcome.record.fault
        case Ended():
            return replace(outcome, status="undecided", message="It needs an object that an earlier crash has lost.")
        case Raised():
            message = error.told
        case AssertionError() | pytest.fail.Exception():
            message = _without_source(str(error), is_public=outcome.is_public) or "An assertion failed."
        case _:
            last = f" Its last call returned {outcome.record.last_result}." * bool(outcome.record.last_result)
            message = f"The test could not use the result ({type(error).__name__}: {str(error)[:300]}).{last}"
    return replace(outcome, status="failed", message=message)


def _without_source(message: str, *, is_public: bool) -> str:
    """pytest explains each value by the calls that gave it, which would quote a hidden test."""
    lines = [line.rstrip()[:300] for line in message.strip().splitlines() if line.strip()]
    if not is_public:
        lines = [line for line in lines if not re.match(r"\s*\+\s+(?:where|and)\s", line)]
    return "\n".join(lines[:_MOST_LINES])
