"""Everything that the judge finds out about one program: its cases first, then its speed."""

import contextlib
import os
import platform
import re
import shutil
import sys
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

import torch

from grader.kernels import correctness
from grader.kernels.ceilings import copy_of, matrix_product
from grader.kernels.program import Barred, Program, Raised, Runner, running
from grader.kernels.roofline import Timing, efficiency
from grader.kernels.task import KernelTask
from grader.kernels.timing import Bench
from grader.kernels.tools import Tool, alert_for, missing_tools, names_of
from grader.sandbox import libc
from grader.sandbox.process import Stopped
from grader.sandbox.system import kills_for_memory

ROUNDS = 10
TIMED_CASE = "timed sizes"

_MOST_NOISE = 0.04
# So small an error in the efficiency moves no score, however large it is beside a very slow program's.
_UNFELT = 0.004
# A ceiling that rises this much once the program is gone was held down while it was there.
_MOST_RECOVERY = 1.25
_ROOM_TO_COMPILE = 200 << 20
_SHARED_ON_CPU = 1 << 30
# Of the free memory. The program needs as much again for its outputs.
_SHARED_ON_GPU = 0.38


@dataclass(frozen=True)
class Findings:
    faults: Mapping[str, str | None] = field(default_factory=dict)
    """By case. None is a pass."""
    failure: str = ""
    """Why the program as a whole earns nothing."""
    undecided: str = ""
    """Why this machine cannot tell whether it is right."""
    alert: str = ""
    """For the instructor: what the machine lacks, and the cure."""
    missing: Sequence[Tool] = ()
    """What a right program uses and the machine lacks. It may have fallen back on something slower."""
    timings: Sequence[Timing] = ()
    doubt: str = ""
    """Why a right program has no timing, or none to trust."""
    output: str = ""


def device_name(device: str) -> str:
    if device == "cuda":
        return torch.cuda.get_device_name()
    listing = Path("/proc/cpuinfo")
    model = re.search(r"model name\s*: (.*)", listing.read_text()) if listing.exists() else None
    return f"{model[1] if model else platform.machine()}, one thread"


def examine(program: Program, task: KernelTask, device: str, seed: int, rounds: int = ROUNDS) -> Findings:
    """With no rounds, the program is not timed."""
    calls = correctness.build_calls(task, seed)
    shared = correctness.bytes_needed(calls)
    if rounds and device == "cuda":
        torch.cuda.empty_cache()
        shared = int(torch.cuda.mem_get_info()[0] * _SHARED_ON_GPU)
    elif rounds:
        shared = max(shared, _SHARED_ON_CPU)
    kills = kills_for_memory()
    with _one_thread(), running(program, device, shared) as runner:
        try:
            findings = _examined(runner, task, calls, seed, rounds)
        except Barred as error:
            findings = Findings(failure=f"It calls `{error}`, which is barred: the task is to write it.")
        except TimeoutError:
            findings = Findings(failure=f"It ran past the time limit of {program.seconds:g} seconds.")
        except (Raised, Stopped) as error:
            findings = Findings(failure=f"It could not be loaded. {error}")
    findings = replace(findings, missing=missing_tools(program.source, device, program.barred))
    if fault := next(filter(None, [findings.failure, *findings.faults.values()]), ""):
        findings = _machines_fault(fault, findings.missing, runner, kills_for_memory() > kills) or findings
    return replace(findings, output=runner.output)


def _machines_fault(fault: str, missing: Sequence[Tool], runner: Runner, ran_out_of_memory: bool) -> Findings | None:
    """What takes the place of a fault that the machine may have caused."""
    if missing:
        return Findings(
            undecided=f"It uses {names_of(missing)}, which this machine lacks. {fault}", alert=alert_for(missing)
        )
    if runner.asked_for_a_gpu:
        return Findings(
            undecided=f"It needs a GPU, and was run without one. {runner.asked_for_a_gpu}",
            alert="Code that needs a GPU awaits review. Grade it with --device cuda, on a machine that has one.",
        )
    if shutil.disk_usage(tempfile.gettempdir()).free < _ROOM_TO_COMPILE:
        return Findings(
            undecided="It failed while the grading machine's disk was full.",
            alert=f"Code awaits review, since {tempfile.gettempdir()} is full. Make room, and grade again.",
        )
    if ran_out_of_memory:
        # A program that passes its own limit gets a MemoryError. A kill means that the machine had less to give.
        return Findings(
            undecided=f"It failed while the grading machine was out of memory. {fault}",
            alert="Code awaits review, since the machine ran out of memory. Give it more, or lower `memory_bytes`.",
        )
    return None


def _examined(runner: Runner, task: KernelTask, calls: correctness.Calls, seed: int, rounds: int) -> Findings:
    runner.start()
    faults = correctness.check_cases(runner, task, calls)
    if any(faults.values()):
        return Findings(faults)
    if runner.interpreted:
        return _compiled_for_a_gpu(runner, calls, faults)
    if not rounds:
        return Findings(faults, doubt="It was not timed.")
    if sys.platform != "linux":
        return Findings(faults, doubt="Kernels are timed on Linux only.")
    if runner.device == "cpu" and not runner.child.can_be_read:
        return Findings(faults, doubt="This machine does not let the judge read its own child's memory.")
    try:
        timings, doubt = _timed(runner, task, seed, rounds)
        if doubt:
            runner.start()
            timings, doubt = _timed(runner, task, seed + 1, rounds)
    except (Raised, Stopped) as error:
        return Findings({**faults, TIMED_CASE: str(error)})
    except TimeoutError:
        return Findings(faults, doubt="The time limit ran out while it was being timed.")
    return Findings(faults, timings=timings, doubt=doubt)


def _compiled_for_a_gpu(runner: Runner, calls: correctness.Calls, faults: Mapping[str, str | None]) -> Findings:
    by_dtype = {arguments[0].dtype: arguments for case in calls.values() for arguments in case}
    try:
        runner.start(triton="compile")
        for arguments in by_dtype.values():
            correctness.call(runner, arguments)
    except (Raised, Stopped) as error:
        return Findings(undecided=f"It is right in Triton's interpreter, but did not compile for sm_90. {error}")
    return Findings(faults, doubt="It ran in Triton's interpreter and compiles for sm_90; timing it takes a GPU.")


def _timed(runner: Runner, task: KernelTask, seed: int, rounds: int) -> tuple[list[Timing], str]:
    dtype = torch.float32
    if runner.device == "cuda":
        dtype = torch.bfloat16 if correctness.has_bfloat16() else torch.float16
    workloads = task.workloads(runner.device, dtype)
    with _one_core() if runner.device == "cpu" else contextlib.nullcontext():
        copy, product = copy_of(runner.region.whole()), matrix_product(runner.device, dtype)
        timings = [Bench(runner, task, workload, seed, copy, product).time(rounds) for workload in workloads]
    # Pausing stops neither what is queued on a GPU nor a process that has left the group.
    may_have_run_on = runner.device == "cuda" or runner.child.layers["seccomp"]
    runner.stop()
    if may_have_run_on:
        bandwidth, peak = (1 / max(ceiling.pace() for _ in range(2)) for ceiling in (copy, product))
        recovery = max(bandwidth / each.bandwidth if each.memory_bound else peak / each.peak for each in timings)
        if recovery > _MOST_RECOVERY:
            return timings, "Twice the device was much slower while the program was there than after it."
    if (noise := max(timing.noise for timing in timings)) > max(_MOST_NOISE, _UNFELT / efficiency(timings)):
        return timings, f"Twice the timing was too noisy to trust: its standard error is {noise:.0%}."
    return timings, ""


@contextlib.contextmanager
def _one_core() -> Iterator[None]:
    """Cores differ in speed as their neighbours work, so the program and the ceilings take turns on one."""
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, [libc.call("sched_getcpu")])
    try:
        yield
    finally:
        os.sched_setaffinity(0, cores)


@contextlib.contextmanager
def _one_thread() -> Iterator[None]:
    """One thread against one thread's ceilings is the same contest on any number of cores, busy or idle."""
    threads = torch.get_num_threads()
    torch.set_num_threads(1)
    try:
        yield
    finally:
        torch.set_num_threads(threads)
