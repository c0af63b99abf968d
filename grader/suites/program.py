"""A student's program over a whole run of tests. It is imported once, and again after a test has ended its process."""

import contextlib
import tempfile
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from grader.suites.errors import Raised
from grader.suites.process import Conditions, Ended, Record, StudentsProcess
from grader.suites.workspace import Workspace


class Program:
    def __init__(self, conditions: Conditions, temporary: Path) -> None:
        self.conditions = conditions
        self.temporary = temporary
        """The folder of the tests' temporary files."""
        self.failure: Record | None = None
        """Why no version can be imported."""
        self.passed_over: Record | None = None
        """Why the first could not."""
        self.output = ""
        self.timeouts = 0
        self._process: StudentsProcess | None = None

    def choose(self, versions: Iterable[Workspace]) -> None:
        """The first of the versions that can be imported is tested."""
        for self._workspace in versions:
            if (failure := self._start()) is None:
                return
            self.passed_over = self.passed_over or failure
        self.failure = failure

    @property
    def process(self) -> StudentsProcess:
        assert self._process
        return self._process

    def begin(self, seed: int) -> Record:
        """Make it ready for a test, and return the record of what will happen in it."""
        if not self.process.is_alive and (failure := self._start()):
            return failure
        # What was left out for want of a package may have mattered after all.
        record = Record(self.conditions.seconds, lacking=self.passed_over.lacking if self.passed_over else "")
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
            self.output = (self.output + self._process.output)[: self.conditions.limits.output_bytes]
            self._process = None

    def _start(self) -> Record | None:
        """Why it failed, if it did."""
        self.close()
        self._process = process = StudentsProcess(self._workspace, self.conditions, self.temporary)
        try:
            process.begin(process.record, 0)
            process.load()
        except Raised as error:
            process.close()
            return replace(process.record, fault=error.told)
        except Ended:
            return process.record
        return None


@contextlib.contextmanager
def started(versions: Iterable[Workspace], conditions: Conditions) -> Iterator[Program]:
    with (
        tempfile.TemporaryDirectory(prefix="mlgrader-tests-", ignore_cleanup_errors=True) as temporary,
        contextlib.closing(Program(conditions, Path(temporary).resolve())) as program,
    ):
        program.choose(versions)
        yield program
