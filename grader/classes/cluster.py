"""Checking attempts on a Dask cluster. The assignment travels with them, so no disk is shared."""

import asyncio
import contextlib
import re
import shutil
import tempfile
import threading
from collections.abc import Mapping, Sequence
from concurrent.futures import CancelledError
from dataclasses import replace
from pathlib import Path
from typing import Any

from distributed import Client, KilledWorker, WorkerPlugin, get_worker
from distributed.comm import CommClosedError

from grader.checks.checker import Attempt, Checker, CodeOptions, Results
from grader.classes.fingerprints import engine
from grader.classes.pools import DIED, Pending, PoolError
from grader.course.files import packed
from grader.course.loading import load_assignment
from grader.course.settings import AssignmentError
from grader.immutable import immutable

_SECONDS_FOR_A_SCHEDULER = 15
_SECONDS_FOR_A_WORKER = 600
# The judge of a kernel holds PyTorch and gigabytes of inputs. Dask pauses a worker at 80% of its limit.
_LEAST_MEMORY_FOR_CODE = 5 << 30
# The checks keep state of their own, and a timing wants its process to itself.
_one_at_a_time = threading.Lock()


class Cluster:
    def __init__(self, checker: Checker, address: str) -> None:
        assignment = checker.assignment
        files = packed(assignment.course, assignment.folder, assignment.reference)
        if not re.fullmatch(r"(?:[a-z]+://)?[^/\s]+:\d+", address):
            raise PoolError(f"`{address}` is not a scheduler's address, such as tls://host:8786.")
        try:
            self._client: Any = Client(address, set_as_default=False, timeout=_SECONDS_FOR_A_SCHEDULER)
            self._client.wait_for_workers(1, timeout=_SECONDS_FOR_A_WORKER)
        # Dask raises asyncio's TimeoutError, which is the built-in one only since Python 3.11.
        except (OSError, RuntimeError, TypeError, ValueError, asyncio.TimeoutError) as error:
            if hasattr(self, "_client"):
                self._client.close()
            raise PoolError(f"No workers could be reached through {address}: {error}") from None
        workers = self._client.scheduler_info(n_workers=-1)["workers"].values()
        self.width = 4 * max(len(workers), 2)
        self._tasks = checker.tasks
        # A worker that declares one GPU runs one timing at a time.
        has_gpus = checker.device != "cpu" and any("GPU" in worker["resources"] for worker in workers)
        self._resources = {"GPU": 1} if has_gpus else None
        self._name = f"mlgrader-{self._client.id}"
        try:
            self._client.register_plugin(_Course(assignment.name, files, checker.options, engine()), name=self._name)
        except ImportError as error:
            self._client.close()
            raise PoolError(f"The scheduler and every worker need mlgrader installed: {error}") from None

    def submit(self, attempts: Sequence[Attempt], pinned: str) -> Pending:
        batch = _Batch(attempts, any(attempt.id in self._tasks for attempt in attempts))
        resources = self._resources if batch.has_code else None
        future = self._client.submit(_check, self._name, batch, pinned, resources=resources, pure=False)
        return lambda: self._awaited(future, attempts, pinned)

    def close(self) -> None:
        with contextlib.suppress(OSError, RuntimeError):
            if self._client.status == "running":
                self._client.unregister_worker_plugin(self._name)
        self._client.close()

    def _awaited(self, future: Any, attempts: Sequence[Attempt], pinned: str) -> list[Results]:
        try:
            return list(future.result())
        except KilledWorker:
            # The scheduler has already tried it on several workers.
            if len(attempts) == 1:
                return [DIED]
            return [self.submit([attempt], pinned)()[0] for attempt in attempts]
        except (CancelledError, CommClosedError) as error:
            raise PoolError(f"The scheduler was lost: {error}") from None


@immutable
class _Batch:
    """Dask would look through a plain list for things of its own."""

    attempts: Sequence[Attempt]
    has_code: bool


class _Course(WorkerPlugin):  # type: ignore[misc]
    """Every worker gets it, also one that joins later. The keys lie in a folder that only its user can open."""

    def __init__(self, assignment: str, files: Mapping[str, bytes], options: CodeOptions, grader: str) -> None:
        self._assignment = assignment
        self._files = files
        self._options = options
        self._grader = grader
        self._checker: Checker | None = None

    def setup(self, worker: Any) -> None:
        self._folder = Path(tempfile.mkdtemp(prefix="mlgrader-", dir=worker.local_directory))
        for name, content in self._files.items():
            (self._folder / name).parent.mkdir(parents=True, exist_ok=True)
            (self._folder / name).write_bytes(content)
        (self._folder / "reference" / self._assignment).mkdir(parents=True, exist_ok=True)

    def teardown(self, worker: Any) -> None:
        shutil.rmtree(self._folder, ignore_errors=True)

    def checker(self) -> Checker:
        if engine() != self._grader:
            raise PoolError("A worker has another release of the grader, or of SymPy, FLINT or Pint.")
        if self._checker is None:
            # Where a disk is shared after all, the client's folders are probed here too.
            private = [*self._options.private, Path(get_worker().local_directory)]
            try:
                assignment = load_assignment(self._folder / "assignments" / self._assignment)
                self._checker = Checker(assignment, replace(self._options, private=private))
            except AssignmentError as error:
                raise PoolError(f"A worker cannot grade this: {error}") from None
        return self._checker


def _check(course: str, batch: _Batch, pinned: str) -> list[Results]:
    limit = get_worker().memory_manager.memory_limit
    if batch.has_code and limit and limit < _LEAST_MEMORY_FOR_CODE:
        raise PoolError(
            f"A worker's memory limit is {limit / (1 << 30):.1f} GiB, and code needs {_LEAST_MEMORY_FOR_CODE >> 30}. "
            "Start the workers with --memory-limit 0."
        )
    with _one_at_a_time:
        checker = get_worker().plugins[course].checker()
        return [checker.check(attempt, pinned) for attempt in batch.attempts]
