"""A student's program, as the judge sees it: a process to start, ask and stop."""

import contextlib
import os
import re
import signal
import tempfile
import time
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Literal, get_args

from grader.kernels.causes import Cause
from grader.kernels.memory import Region, owned_region
from grader.limits import Limits
from grader.sandbox.confinement import Confinement
from grader.sandbox.process import Child, Message, Stopped

# With glibc's defaults each large output is mapped afresh, and its page faults hide all else.
_MALLOC = {"MALLOC_MMAP_MAX_": "0", "MALLOC_TRIM_THRESHOLD_": str(1 << 40)}
_ONE_THREAD = dict.fromkeys(
    ("OMP_NUM_THREADS", "MKL_NUM_THREADS", "OPENBLAS_NUM_THREADS", "TORCHINDUCTOR_COMPILE_THREADS"), "1"
)
# The program is held to the same instructions as the judge's ceilings.
_INSTRUCTION_SETS = ("ATEN_CPU_CAPABILITY", "ONEDNN_MAX_CPU_ISA", "MKL_ENABLE_INSTRUCTIONS")
_LONGEST_ERROR = 2000
_MOST_NOT_FOUND = 5


class Raised(Exception):
    """The program raised an exception or returned the wrong kind of thing."""

    def __init__(self, message: str, causes: Collection[Cause] = ()) -> None:
        super().__init__(message)
        self.causes = causes


class MachineFault(Exception):
    """The judge's own part of the work failed. The message, for the instructor, goes on from "since"."""


class Barred(Exception):
    """The program called the op that the message names."""


@dataclass(frozen=True)
class Program:
    source: str
    function: str
    barred: Sequence[str] = ()
    seconds: float = 300
    confinement: Confinement = field(default_factory=Confinement)
    limits: Limits = field(default_factory=Limits)
    arguments: int | None = None
    """How many the function must take."""
    stand_in: str = ""
    """The function that is called if there is none of the right name."""


@dataclass(frozen=True)
class Loaded:
    """The function that will be called, as the program's own process tells of it."""

    name: str
    """Nothing if there is none."""
    signature: str
    parameters: Sequence[str]
    takes_the_arguments: bool
    error: str
    """What stopped the file once it had defined the function."""


class Runner:
    """Runs one program on one device, within one time limit however often its process is started."""

    def __init__(self, program: Program, device: str, scratch: Path, region: Region, shared: Message) -> None:
        self.device = device
        self.region = region
        self.interpreted = False
        """Whether Triton's interpreter has run a kernel."""
        self.first_errors: dict[Cause, str] = {}
        self.not_found: list[str] = []
        """The modules and programs that it asked for in vain."""
        self.met_an_illegal_instruction = False
        self.output = ""
        self.program = program
        self._scratch = scratch
        self._shared = shared
        self._deadline = time.monotonic() + program.seconds
        self._child: Child | None = None

    @property
    def child(self) -> Child:
        assert self._child
        return self._child

    def start(self, triton: Literal["interpret", "compile"] = "interpret") -> Loaded:
        self.stop()
        program = self.program
        no_gpu = {"CUDA_VISIBLE_DEVICES": "", "TRITON_INTERPRET": str(int(triton == "interpret"))}
        instructions = {name: os.environ[name] for name in _INSTRUCTION_SETS if name in os.environ}
        self._child = Child(
            "grader.kernels.worker",
            self._scratch,
            replace(program.confinement, gpu=self.device == "cuda"),
            seconds=self._deadline - time.monotonic(),
            limits=program.limits,
            before_import=_MALLOC | _ONE_THREAD | instructions,
            environment=no_gpu if self.device == "cpu" else {},
            descriptors=[self._shared["descriptor"]] if "descriptor" in self._shared else [],
        )
        mode = triton if self.device == "cpu" else "launch"
        self.set_up("start", region=self._shared, device=self.device, triton=mode)
        names = [program.function, program.stand_in]
        reply = self.ask("load", source=program.source, names=names, barred=program.barred, arguments=program.arguments)
        return Loaded(
            next((name for name in names if name == reply.get("name")), ""),
            self._text(reply.get("signature", "")),
            self._text(reply.get("parameters", "")).split(),
            reply.get("takes_the_arguments") is not False,
            str(self._raised(failure)) if isinstance(failure := reply.get("failure"), dict) else "",
        )

    def set_up(self, request: str, **details: object) -> Message:
        """Ask for something that runs none of the student's code."""
        try:
            return self.ask(request, **details)
        except (Raised, Stopped) as error:
            cause = str(error).partition("\n")[0]
            raise MachineFault(f"the program's process could not be set up ({cause}). See `grader doctor`.") from error

    def ask(self, request: str, **details: object) -> Message:
        try:
            reply = self.child.ask({"do": request, **details})
        except Stopped as error:
            self.met_an_illegal_instruction |= str(signal.strsignal(signal.SIGILL)) in str(error)
            raise
        self.interpreted = self.interpreted or reply.get("interpreted") is True
        if isinstance(names := reply.get("not_found"), list):
            plain = (name for name in map(str, names) if re.fullmatch(r"[\w.+-]{1,80}", name))
            self.not_found = list(dict.fromkeys([*self.not_found, *plain]))[:_MOST_NOT_FOUND]
        match reply:
            case {"barred": [str(name)]}:
                raise Barred(name[:100])
            case {"error": _}:
                raise self._raised(reply)
        return reply

    def _raised(self, failure: Message) -> Raised:
        message, told = self._text(failure.get("error")), failure.get("causes")
        causes = [cause for cause in get_args(Cause) if isinstance(told, list) and cause in told]
        self.first_errors = dict.fromkeys(causes, message) | self.first_errors
        return Raised(message, causes)

    def _text(self, value: object) -> str:
        return str(value)[:_LONGEST_ERROR].replace(f"{self._scratch}/", "")

    def stop(self) -> None:
        if self._child:
            self._child.close()
            self.output = (self.output + self._child.output)[: self.program.limits.output_bytes]
            self._child = None


@contextlib.contextmanager
def running(program: Program, device: str, shared_bytes: int) -> Iterator[Runner]:
    with (
        tempfile.TemporaryDirectory(prefix="mlgrader-", ignore_cleanup_errors=True) as scratch,
        owned_region(shared_bytes, device) as (region, shared),
    ):
        runner = Runner(program, device, Path(scratch).resolve(), region, shared)
        try:
            yield runner
        finally:
            runner.stop()
