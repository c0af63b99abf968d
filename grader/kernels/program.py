"""A student's program, as the judge sees it: a process to start, ask and stop."""

import contextlib
import os
import tempfile
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Literal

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


class Raised(Exception):
    """The program raised an exception or returned the wrong kind of thing."""

    def __init__(self, message: str, *, broke_the_device: bool = False) -> None:
        super().__init__(message)
        self.broke_the_device = broke_the_device
        """After some faults on a GPU, every later call in that process fails too. Otherwise it can be asked again."""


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


class Runner:
    """Runs one program on one device, within one time limit however often its process is started."""

    def __init__(self, program: Program, device: str, scratch: Path, region: Region, shared: Message) -> None:
        self.device = device
        self.region = region
        self.interpreted = False
        """Whether Triton's interpreter has run a kernel."""
        self.asked_for_a_gpu = ""
        """On a CPU, the first error that came of asking for a GPU."""
        self.output = ""
        self._program = program
        self._scratch = scratch
        self._shared = shared
        self._deadline = time.monotonic() + program.seconds
        self._child: Child | None = None

    @property
    def child(self) -> Child:
        assert self._child
        return self._child

    def start(self, triton: Literal["interpret", "compile"] = "interpret") -> None:
        self.stop()
        program = self._program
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
        try:
            self.ask("start", region=self._shared, device=self.device, triton=mode)
        except (Raised, Stopped) as error:
            # None of the student's code has run yet.
            raise RuntimeError(f"The worker did not start: {error}\n{self.child.output}") from error
        self.ask("load", source=program.source, function=program.function, barred=program.barred)

    def ask(self, request: str, **details: object) -> Message:
        reply = self.child.ask({"do": request, **details})
        self.interpreted = self.interpreted or reply.get("interpreted") is True
        match reply:
            case {"barred": [str(name)]}:
                raise Barred(name[:100])
            case {"error": error}:
                message = str(error)[:_LONGEST_ERROR].replace(f"{self._scratch}/", "")
                if self.device == "cpu" and reply.get("asked_for_a_gpu") is True:
                    self.asked_for_a_gpu = self.asked_for_a_gpu or message
                raise Raised(message, broke_the_device=reply.get("broke_the_device") is True)
        return reply

    def stop(self) -> None:
        if self._child:
            self._child.close()
            self.output = (self.output + self._child.output)[: self._program.limits.output_bytes]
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
