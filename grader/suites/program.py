"""A student's program over a whole run of tests. It is imported once, and again after a test has ended its process."""

import contextlib
from collections.abc import Iterator, Sequence
from contextvars import ContextVar
from dataclasses import replace
from typing import Any

from grader.report import Picture
from grader.suites.errors import Raised
from grader.suites.process import Conditions, Ended, Record, StudentsProcess
from grader.suites.workspace import Workspace

under_test: ContextVar["Program"] = ContextVar("under_test")


class Program:
    def __init__(self, conditions: Conditions) -> None:
        self.failure: Record | None = None
        """Why none can be imported."""
        self.passed_over: Record | None = None
        """Why the first could not."""
        self.output = ""
        self.pictures: list[Picture] = []
        """Those of the test that is running."""
        self.module: Any = None
        self._conditions = conditions
        self._process: StudentsProcess | None = None

    def choose(self, versions: Sequence[Workspace]) -> None:
        """The first of the versions that can be imported is tested."""
        for self._workspace in versions:
            self._start()
            if self.failure is None:
                break
            self.passed_over = self.passed_over or self.failure

    @property
    def process(self) -> StudentsProcess:
        assert self._process
        return self._process

    def begin(self, seed: int, pictures: list[Picture]) -> Record:
        """Make it ready for a test, and return the record of what will happen in it."""
        self.pictures = pictures
        if self._process is None or not self._process.is_alive:
            self._start()
        if self.failure:
            return replace(self.failure)
        # What was left out for want of a package may have mattered after all.
        record = Record(self._conditions.seconds, lacking=self.passed_over.lacking if self.passed_over else "")
        try:
            self.process.begin(record, seed)
        except Raised as error:
            record.fault = error.told
        except Ended:
            pass
        return record

    def close(self) -> None:
        if self._process:
            self._process.close()
            self.output = (self.output + self._process.output)[: self._conditions.limits.output_bytes]
            self._process = None

    def _start(self) -> None:
        self.close()
        self._process = process = StudentsProcess(self._workspace, self._conditions)
        try:
            process.begin(process.record, 0)
            self.module, self.failure = process.load(), None
        except Raised as error:
            self.failure = replace(process.record, fault=error.told)
        except Ended:
            self.failure = process.record


@contextlib.contextmanager
def started(versions: Sequence[Workspace], conditions: Conditions) -> Iterator[Program]:
    with contextlib.closing(Program(conditions)) as program:
        program.choose(versions)
        token = under_test.set(program)
        try:
            yield program
        finally:
            under_test.reset(token)


class StandIn:
    """The fixture `student`. Unlike a handle, it outlasts a crash."""

    def __init__(self, program: Program) -> None:
        object.__setattr__(self, "_program", program)

    def __repr__(self) -> str:
        return "<your module>"

    def __getattr__(self, name: str) -> Any:
        return getattr(self._program.module, name)

    def __setattr__(self, name: str, value: object) -> None:
        setattr(self._program.module, name, value)
