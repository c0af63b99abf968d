"""Failures that the grading machine may have caused. They go to a person, and the instructor is told the cure."""

import contextlib
import errno
import shutil
import tempfile
from collections.abc import Iterator, Sequence

import torch

from grader.kernels.cuda_driver import DriverError
from grader.kernels.findings import Findings
from grader.kernels.program import MachineFault, Runner
from grader.kernels.tools import Tool, alert_for, names_of

_ROOM_TO_COMPILE = 200 << 20
MORE_MEMORY = "Free some memory, or use a machine that has more, and grade again."
NEEDS_A_GPU = "Grade it with --device cuda, on a machine that has one."


def excuse_for(fault: str, missing: Sequence[Tool], runner: Runner, *, killed_for_memory: bool) -> Findings | None:
    """What takes the place of a program's fault, if the machine may be its cause."""
    if missing:
        return Findings(
            undecided=f"It uses {names_of(missing)}, which this machine lacks. {fault}", alert=alert_for(missing)
        )
    if error := runner.first_errors.get("import"):
        return Findings(
            undecided=f"An import failed. Only the file that defines the function is loaded. {error}",
            alert="Code awaits review, since one of its imports failed. A package may be absent or of another version.",
        )
    if runner.device == "cpu" and (error := runner.first_errors.get("no gpu")):
        return Findings(
            undecided=f"It needs a GPU, and was run without one. {error}",
            alert=f"Code that needs a GPU awaits review. {NEEDS_A_GPU}",
        )
    if error := runner.first_errors.get("gpu memory"):
        return Findings(
            undecided=f"It ran out of memory on the GPU, which it shares with the grader. {error}",
            alert=f"Code awaits review, since the GPU ran out of memory. {MORE_MEMORY}",
        )
    if runner.met_an_illegal_instruction:
        return Findings(
            undecided=f"It may use instructions that this processor lacks. {fault}",
            alert="Code awaits review, since it met an illegal instruction. It may be written for another processor.",
        )
    if shutil.disk_usage(tempfile.gettempdir()).free < _ROOM_TO_COMPILE:
        return Findings(
            undecided="It failed while the grading machine's disk was full.",
            alert=f"Code awaits review, since {tempfile.gettempdir()} is full. Make room, and grade again.",
        )
    if killed_for_memory:
        # A program that passes its own limit gets a MemoryError. A kill means that the machine had less to give.
        return Findings(
            undecided=f"It failed while the grading machine was out of memory. {fault}",
            alert="Code awaits review, since the machine ran out of memory. Give it more, or lower `memory_bytes`.",
        )
    return None


@contextlib.contextmanager
def own_failures() -> Iterator[None]:
    """Turn the judge's failure to get memory, or to share it, into a `MachineFault`."""
    try:
        yield
    except DriverError as error:
        raise MachineFault(f"the grader could not share the GPU's memory ({error}). See `grader doctor`.") from error
    except (MemoryError, OSError, RuntimeError) as error:
        is_for_memory = (
            isinstance(error, MemoryError | torch.OutOfMemoryError)
            or (isinstance(error, OSError) and error.errno == errno.ENOMEM)
            # On a CPU, PyTorch has no type for it.
            or "DefaultCPUAllocator" in str(error)
        )
        if not is_for_memory:
            raise
        cause = str(error).partition("\n")[0].partition(". ")[0] or type(error).__name__
        raise MachineFault(f"the grader could not get the memory that it needs ({cause}). {MORE_MEMORY}") from error
