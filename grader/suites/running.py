"""One run of pytest over a folder's tests, with a program in the place of the student's modules."""

import contextlib
import gc
import inspect
import os
import sys
import tempfile
import warnings
from collections.abc import Generator, Iterator, Mapping
from dataclasses import field
from pathlib import Path
from typing import Any
from unittest import mock

import numpy as np
import pytest

from grader.course.settings import AssignmentError
from grader.course.suites import files_named
from grader.immutable import immutable
from grader.suites import stand_ins
from grader.suites.imports import redirected, solutions_module
from grader.suites.outcomes import Outcome, ended_by
from grader.suites.process import Ended
from grader.suites.program import Program
from grader.suites.seeding import globals_restored, on_seeding, seed_all, seed_from
from grader.suites.stand_ins import StudentsModule, StudentsName
from grader.suites.watchdog import Overworked, watched

# Each costs the whole time limit.
_MOST_TIMEOUTS = 3
_FINISHED = (pytest.ExitCode.OK, pytest.ExitCode.TESTS_FAILED, pytest.ExitCode.NO_TESTS_COLLECTED)
_UNWANTED_PLUGINS = ("cacheprovider", "faulthandler", "terminal", "doctest", "unraisableexception", "threadexception")


@immutable
class Tests:
    """A part's tests in one folder: the public or the hidden ones."""

    folder: Path
    selectors: tuple[str, ...]
    is_public: bool
    assignment: Path
    solutions: Path | None
    """A self-check has none."""
    modules: tuple[str, ...]
    """All those that students write. The part's own is the first."""
    parameters: Mapping[str, object] = field(default_factory=dict)

    @property
    def files(self) -> list[Path]:
        return [self.folder / file for file in files_named(self.selectors) if (self.folder / file).is_file()]


def run_tests(tests: Tests, program: Program | None, seed: str) -> dict[str, Outcome]:
    """By pytest's id of each case. With no program they are only collected. Raises AssignmentError."""
    plugin = _Plugin(tests, program, seed)
    arguments = [
        *map(str, tests.files),
        *(f"--rootdir={tests.folder}", f"--confcutdir={tests.folder}", "-c", os.devnull),
        *("--import-mode=importlib", "--capture=sys", "--strict-markers"),
        *([f"--basetemp={program.temporary / tests.folder.name}"] if program else []),
        *(word for name in _UNWANTED_PLUGINS for word in ("-p", f"no:{name}")),
    ]
    imports = redirected(tests.folder, tests.assignment / "starter", tests.solutions, tests.modules)
    with imports, globals_restored(), _same_everywhere():
        seed_all(seed_from(seed))
        status = pytest.main(arguments, [plugin, _Fixtures(tests, seed)])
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
def _same_everywhere() -> Iterator[None]:
    """The tests run alike whatever plug-ins, options and warning filters the grading machine has."""
    environment = mock.patch.dict(os.environ, PYTEST_DISABLE_PLUGIN_AUTOLOAD="1", PYTEST_ADDOPTS="", PYTEST_PLUGINS="")
    with environment, warnings.catch_warnings():
        warnings.resetwarnings()
        yield


class _Fixtures:
    def __init__(self, tests: Tests, seed: str) -> None:
        self._tests = tests
        self._seed = seed

    @pytest.fixture(scope="session")
    def student(self) -> StudentsModule:
        """The student's module."""
        return StudentsModule(self._tests.modules[0])

    @pytest.fixture(scope="session")
    def reference(self) -> object:
        """The same module of the author's solution, imported here."""
        if self._tests.solutions is None:
            pytest.skip("It needs the solution, which is not here.")
        return solutions_module(self._tests.modules[0])

    @pytest.fixture(scope="session")
    def data(self) -> Path:
        """The assignment's folder of data."""
        return self._tests.assignment / "data"

    @pytest.fixture(scope="session")
    def parameters(self) -> Mapping[str, object]:
        """The student's own values of the problem's parameters."""
        return dict(self._tests.parameters)

    @pytest.fixture
    def rng(self, request: pytest.FixtureRequest) -> np.random.Generator:
        return np.random.default_rng(seed_from(self._seed, request.node.nodeid, "rng"))


class _Plugin:
    def __init__(self, tests: Tests, program: Program | None, seed: str) -> None:
        self.outcomes: dict[str, Outcome] = {}
        self.faults: list[str] = []
        self.was_interrupted = False
        self._tests = tests
        self._program = program
        self._seed = seed
        self._imported: dict[Path, dict[str, StudentsName]] = {}
        """What each file of tests has imported from the student's modules."""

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
            assert isinstance(item, pytest.Function)
            test, _, case = item.nodeid.partition("[")
            # `__weight__` is what the `@weight` of gradescope-utils sets.
            match getattr(item.get_closest_marker("points"), "args", [getattr(item.function, "__weight__", 1)]):
                case [int() | float() as weight] if 0 <= weight < float("inf"):
                    outcome = Outcome(test, _title(item), case.removesuffix("]"), weight, self._tests.is_public)
                    self.outcomes[item.nodeid] = outcome
                case _:
                    self.faults.append(f"{test}: `points` takes one number that is not negative.")
            names = vars(item.module).items()
            self._imported[item.path] = {name: each for name, each in names if type(each) is StudentsName}
            _make_repeatable(item.function, seed_from(self._seed, test))

    def pytest_runtestloop(self) -> bool | None:
        return True if self._program is None or self.faults else None

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_protocol(self, item: pytest.Function) -> Generator[None, object, object]:
        program, outcome = self._program, self.outcomes[item.nodeid]
        assert program
        if program.timeouts < _MOST_TIMEOUTS:
            outcome.record = program.begin(seed_from(self._seed, item.nodeid, "theirs"))
        outcome.status, outcome.message = "passed", ""
        if "reference" in item.fixturenames and self._tests.solutions:
            # Before the seeding, since it may be the first to import PyTorch. The fixture reports a failure.
            with contextlib.suppress(Exception):
                solutions_module(self._tests.modules[0])
        seed_all(seed_from(self._seed, item.nodeid))
        token = stand_ins.under_test.set(program.process)
        try:
            temporary = mock.patch.object(tempfile, "tempdir", str(program.temporary))
            with on_seeding(program.process.share_generator), temporary:
                return (yield)
        finally:
            stand_ins.under_test.reset(token)
            program.timeouts += outcome.record.timed_out

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_setup(self, item: pytest.Function) -> Generator[None, None, None]:
        assert self._program
        if self._program.timeouts >= _MOST_TIMEOUTS:
            pytest.skip("It was not run, since the program kept running out of time.")
        with watched(self._program.conditions.seconds):
            stand_ins.bind(vars(item.module), self._imported[item.path])
            return (yield)

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_call(self) -> Generator[None, None, None]:
        assert self._program
        with watched(self._program.conditions.seconds):
            return (yield)

    def pytest_runtest_makereport(self, item: pytest.Item, call: pytest.CallInfo[None]) -> pytest.TestReport:
        """It must be no wrapper: a `unittest.TestCase`'s failure is put in `call` only by an earlier hook."""
        assert self._program
        outcome, error = self.outcomes[item.nodeid], call.excinfo.value if call.excinfo else None
        if isinstance(error, Overworked):
            # It may have struck in the middle of a message.
            self._program.process.close()
            outcome.record.timed_out = True
        if outcome.passed and (error is not None or outcome.record.fault):
            self.outcomes[item.nodeid] = ended_by(Ended() if error is None else error, outcome)
        # pytest would render the traceback, which is slow and is never shown.
        assert call.when != "collect"
        return pytest.TestReport(item.nodeid, item.location, {}, "failed" if call.excinfo else "passed", "", call.when)


def _title(item: pytest.Function) -> str:
    """A docstring's first line, or the function's name in words."""
    if docstring := inspect.getdoc(item.function):
        return docstring.partition("\n")[0].rstrip(".")
    return item.name.partition("[")[0].removeprefix("test").replace("_", " ").strip()


def _make_repeatable(test: Any, seed: int) -> None:
    """Hypothesis would draw anew each time, replay one student's failures on the next, and fail a slow example."""
    if getattr(test, "is_hypothesis_test", False):
        hypothesis = sys.modules["hypothesis"]
        settings = hypothesis.seed(seed)(test)._hypothesis_internal_use_settings
        test._hypothesis_internal_use_settings = hypothesis.settings(
            settings,
            deadline=None,
            suppress_health_check=list(hypothesis.HealthCheck),
            # Shrinking takes hundreds of calls, and several faults at once would hide the student's line.
            phases=["explicit", "generate"],
            report_multiple_bugs=False,
        )
