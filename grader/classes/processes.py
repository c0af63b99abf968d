"""Checking answers that are not timed, in other processes on this machine."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Sequence
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from multiprocessing.connection import wait
from pathlib import Path

from grader.checks.checker import Attempt, Checker, CodeOptions, Results
from grader.classes.pools import DIED, Pending
from grader.course.loading import load_assignment

_checkers: dict[Path, Checker] = {}


class Processes:
    """On Linux they are forks, which find the keys prepared."""

    def __init__(self, checker: Checker, jobs: int) -> None:
        self.width = 4 * jobs
        self._jobs = jobs
        self._folder = checker.assignment.folder
        self._options = checker.options
        _checkers[self._folder] = checker
        self._executor = _executor(jobs)

    def submit(self, attempts: Sequence[Attempt], pinned: str) -> Pending:
        try:
            future = self._executor.submit(_check, self._folder, self._options, attempts)
        except BrokenProcessPool:
            self._executor.shutdown()
            self._executor = _executor(self._jobs)
            return self.submit(attempts, pinned)
        return lambda: self._awaited(future, attempts)

    def close(self) -> None:
        self._executor.shutdown(cancel_futures=True)

    def _awaited(self, future: Future[list[Results]], attempts: Sequence[Attempt]) -> list[Results]:
        try:
            return future.result()
        except BrokenProcessPool:
            # A worker that dies takes every batch with it, so only runs of their own show whose fault it was.
            return self._alone(attempts)

    def _alone(self, attempts: Sequence[Attempt]) -> list[Results]:
        try:
            with _executor(1) as executor:
                return executor.submit(_check, self._folder, self._options, attempts).result()
        except BrokenProcessPool:
            half = len(attempts) // 2
            return self._alone(attempts[:half]) + self._alone(attempts[half:]) if half else [DIED]


def _executor(jobs: int) -> ProcessPoolExecutor:
    context = multiprocessing.get_context("fork" if sys.platform == "linux" else "spawn")
    return ProcessPoolExecutor(jobs, context, initializer=_follow_the_parent)


def _follow_the_parent() -> None:
    """Ctrl-C is the parent's to handle, and after `kill -9` no worker is left waiting."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def end_with_it() -> None:
        parent = multiprocessing.parent_process()
        assert parent
        wait([parent.sentinel])
        os._exit(1)

    threading.Thread(target=end_with_it, daemon=True).start()


def _check(folder: Path, options: CodeOptions, attempts: Sequence[Attempt]) -> list[Results]:
    if folder not in _checkers:
        _checkers[folder] = Checker(load_assignment(folder), options)
    return [_checkers[folder].check(attempt) for attempt in attempts]
