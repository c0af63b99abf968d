"""A student's program in its confined process, which a test asks things of."""

import builtins
import contextlib
import re
import sys
import tempfile
import time
import warnings
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath
from typing import Any, NoReturn

from grader.immutable import immutable
from grader.limits import Limits
from grader.report import Picture
from grader.sandbox.confinement import Confinement
from grader.sandbox.process import Child, Message, Stopped
from grader.sandbox.system import kills_for_memory
from grader.suites import callbacks, messages
from grader.suites.crossing import JudgesSide
from grader.suites.errors import Raised
from grader.suites.generators import Leading
from grader.suites.handles import Handle, type_name
from grader.suites.workspace import Workspace

_ENVIRONMENT = {
    **dict.fromkeys(("OMP_NUM_THREADS", "MKL_NUM_THREADS", "OPENBLAS_NUM_THREADS"), "1"),
    "CUDA_VISIBLE_DEVICES": "",
    # Nothing is timed, and compiling would take longer than a test may.
    "TORCHDYNAMO_DISABLE": "1",
    "MPLBACKEND": "Agg",
    # Or the order of a set of strings would differ from one grading to the next.
    "PYTHONHASHSEED": "0",
}
_SLOW_IMPORTS = {
    r"(?:import|from) torch": "torch",
    r"torch\.optim|import optim": "torch._dynamo",
    r"(?:import|from) matplotlib": "matplotlib.pyplot",
}
"""What the fork server imports beforehand, by the words in a program that call for it."""


@immutable
class Conditions:
    assignment: Path
    confinement: Confinement
    limits: Limits
    seconds: float
    """For each test, and for importing."""
    barred: Sequence[str] = ()
    isolated: bool = False
    """Whether the program's changes to a test's own values are kept from the test."""


@dataclass
class Record:
    """What happened in the process during one test, whatever the test made of it."""

    seconds_left: float
    fault: str = ""
    """Why the test fails for certain."""
    lacking: str = ""
    """What the machine may have lacked, for want of which it may have failed."""
    timed_out: bool = False
    changed_arguments: bool = False
    uses: set[str] = field(default_factory=set)
    """The methods and operators of the program's objects that were given values."""
    data_types: set[type] = field(default_factory=set)
    """Of the plain values that it returned."""
    last_result: str = ""
    pictures: list[Picture] = field(default_factory=list)


class Ended(BaseException):
    """The process is gone, and the record says why. No test's `except Exception` may swallow that."""


class StudentsProcess:
    def __init__(self, workspace: Workspace, conditions: Conditions, temporary: Path) -> None:
        self.record = Record(conditions.seconds)
        self.is_alive = True
        self._conditions = conditions
        self._side = JudgesSide(self, conditions.assignment, temporary, isolated=conditions.isolated)
        self._is_new_test = False
        self._kills = kills_for_memory()
        with contextlib.ExitStack() as stack:
            folder = stack.enter_context(tempfile.TemporaryDirectory(prefix="mlgrader-", ignore_cleanup_errors=True))
            self._scratch = Path(folder).resolve()
            self._file = stack.enter_context(tempfile.TemporaryFile()).fileno()
            _write(workspace, self._scratch)
            sources = b"".join(text for name, text in workspace.files.items() if name.endswith(".py")).decode()
            preloaded = " ".join(module for words, module in _SLOW_IMPORTS.items() if re.search(words, sources))
            self._child = Child(
                "grader.suites.worker",
                self._scratch,
                conditions.confinement,
                seconds=conditions.seconds,
                limits=conditions.limits,
                before_import=_ENVIRONMENT | {"MLGRADER_PRELOADED": preloaded},
                descriptors=[self._file],
            )
            stack.callback(self._child.close)
            self._open = stack.pop_all()
        self._workspace = workspace
        self._cpu_seconds = 0.0

    @property
    def output(self) -> str:
        return self._child.output.replace(f"{self._scratch / self._workspace.folder}/", "")

    def load(self) -> None:
        start = self._scratch / self._workspace.folder
        folders = [each for each in (start, *start.parents) if each.is_relative_to(self._scratch)]
        self.ask("load", self._workspace.asked, self._workspace.module, tuple(map(str, folders)))
        if self._conditions.barred:
            # Only now, since a file may well test itself against the ready-made op.
            self.ask("bar", tuple(self._conditions.barred))

    def begin(self, record: Record, seed: int) -> None:
        self.record, self._is_new_test = record, True
        self._side.generators, self._side.folder.names = Leading(), []
        self._cpu_seconds = self._child.cpu_seconds() if sys.platform == "linux" else 0.0
        self.ask("seed", seed)

    def note_use(self, name: str) -> None:
        self.record.uses.add(name)

    def share_generator(self, library: str) -> None:
        """A test that seeds a global generator expects the program to draw from it."""
        self._side.generators.share_global(library)

    def ask(self, action: str, *values: object) -> Any:
        reply, value = self._exchange(action, values)
        while "function" in reply and not reply.get("barred"):
            reply, value = self._exchange("return", self._called_back(reply["function"], value))
        match reply:
            case {"barred": [str(name)]}:
                self._end(f"It calls `{name[:100]}`, which is barred: the task is to write it.")
            case {"error": dict(description)}:
                raise self._raised(description)
        if action == "call":
            self.record.last_result = _kind_of(value)
        return value

    def close(self) -> None:
        self.is_alive = False
        self._open.close()

    def _raised(self, description: Any) -> Raised:
        try:
            error = self._side.exceptions.raised_again(description)
        except (AttributeError, LookupError, RecursionError, TypeError, ValueError):
            self._end(_MISUSED)
        self.record.lacking = self.record.lacking or error.lacking
        return error

    def _called_back(self, number: Any, call: Any) -> tuple[object, object, str]:
        try:
            arguments, options, has_gradients = call
            with callbacks.gradient_mode(has_gradients):
                return *callbacks.called(self._side.functions[number], arguments, options), ""
        except Exception as error:  # noqa: BLE001  The program chose the arguments, so the error is its own.
            # pytest's further lines would quote the test.
            words = str(error).partition("\n")[0]
            return None, None, f"The function that it was given raised {type(error).__name__}: {words}"

    def _exchange(self, action: str, values: tuple[object, ...]) -> tuple[Message, Any]:
        if not self.is_alive:
            raise Ended
        line, started = self._put(action, values), time.monotonic()
        self._child.allow(self.record.seconds_left)
        try:
            line = self._child.ask(line)
        except TimeoutError:
            self._out_of_time()
        except Stopped as error:
            if kills_for_memory() > self._kills:
                self.record.lacking = "memory"
            self._end(str(error))
        self.record.seconds_left -= time.monotonic() - started
        if "unsendable" in line:
            self._end(f"What it returned cannot be passed to the test. {str(line['unsendable'])[:300]}")
        if "unreadable" in line:
            self._end(self._raised(line["unreadable"]).told)
        try:
            reply, value, printed, warned = self._taken_in(line)
        except Exception:  # noqa: BLE001  The program can write anything, and NumPy and PyTorch refuse it in many ways.
            self._end(_MISUSED)
        if action in ("call", "return"):
            # For `capsys` and `pytest.warns`.
            sys.stdout.write(printed)
            for each in warned:
                warnings.warn(each, stacklevel=1)
        return reply, value

    def _taken_in(self, line: Message) -> tuple[Message, Any, str, list[Warning]]:
        side = self._side
        reply = messages.take(self._file, line, side)
        side.was_changed, side.types = False, set()
        side.apply(reply["changes"])
        self.record.changed_arguments |= side.was_changed
        value = side.decode(reply["value"])
        self.record.data_types |= side.types - {Handle}
        side.folder.apply(side.decode(reply["files"]), is_trusted=False)
        for name, (words, spare_normal) in dict(reply["drawn"]).items():
            side.generators.advance(name, words, spare_normal)
        warned = [_WARNINGS.get(kind, UserWarning)(str(text)) for kind, text in reply.get("warnings", ())]
        return reply, value, reply["printed"].encode("utf-8", "replace").decode(), warned

    def _put(self, action: str, values: tuple[object, ...]) -> Message:
        side, torch = self._side, sys.modules.get("torch")
        try:
            request = {"do": action, "changes": side.changes(), "values": side.encode(values)}
            request |= {"temporary": side.folder.names, "files": side.file_changes()}
            request["generators"] = side.encode(tuple(side.generators.changes().items()))
            side.forget(unused := side.unused(with_parameters=self._is_new_test))
            self._is_new_test = False
            request |= {"unused": unused, "dropped": side.dropped(), "gradients": callbacks.has_gradients()}
            request["dtype"] = str(torch.get_default_dtype()).removeprefix("torch.") if torch else "float32"
            return messages.put(self._file, request, side)
        except BaseException:
            # The two sides no longer agree on what is mirrored.
            self.close()
            raise

    def _out_of_time(self) -> NoReturn:
        self.record.timed_out = True
        seconds = self._conditions.seconds
        # A busy machine must not cost points, so the clock alone proves nothing.
        if sys.platform != "linux" or self._child.cpu_seconds() - self._cpu_seconds < seconds / 2:
            self.record.lacking = "processor time"
        self._end(f"It ran past the time limit of {seconds:g} seconds.")

    def _end(self, fault: str) -> NoReturn:
        self.record.fault = fault
        self.close()
        raise Ended


_MISUSED = "The program wrote into the grader's channel."
_WARNINGS = {name: each for name, each in vars(builtins).items() if name.endswith("Warning")}


def _kind_of(value: object) -> str:
    if type(value) in (tuple, list):
        return f"a {type(value).__name__} of {len(value)}"  # type: ignore[arg-type]
    return "None" if value is None else f"a value of type {type_name(value)}"


def _write(workspace: Workspace, scratch: Path) -> None:
    """The program may run as another user. It reads its files and may write beside them."""
    for name, content in workspace.files.items():
        (scratch / name).parent.mkdir(parents=True, exist_ok=True)
        (scratch / name).write_bytes(content)
        (scratch / name).chmod(0o644)
        for folder in PurePosixPath(name).parents[:-1]:
            (scratch / folder).chmod(0o777)
