"""A task's workloads, timed one after another, and whether those timings can be trusted."""

import contextlib
import os
from collections.abc import Iterator
from functools import cached_property

import torch

from grader.kernels.budget import Budget, budget_for
from grader.kernels.ceilings import WINDOW, copy_of, matrix_product
from grader.kernels.correctness import has_bfloat16
from grader.kernels.program import Runner
from grader.kernels.roofline import FEWEST_ROUNDS, Timing, efficiency
from grader.kernels.task import KernelTask
from grader.kernels.timing import Bench, Sized, sized
from grader.sandbox import libc

_MOST_NOISE = 0.04
# So small an error in the efficiency moves no score, however large it is beside a very slow program's.
_UNFELT = 0.004
# A ceiling that rises this much once the program is gone was held down while it was there.
_MOST_RECOVERY = 1.25
_SHARED_ON_CPU = 1 << 30
# On a CPU, waking the program and pausing it again take about a millisecond, which the ceilings do not pay.
_WINDOW_ON_CPU = 0.045


class Race:
    def __init__(self, task: KernelTask, device: str, seed: int, rounds: int) -> None:
        self._task, self._device, self._seed, self._rounds = task, device, seed, rounds

    @cached_property
    def budget(self) -> Budget:
        if self._device != "cuda":
            return Budget(_SHARED_ON_CPU)
        footprints = [each.footprint for each in self._workloads]
        torch.cuda.empty_cache()
        return budget_for(torch.cuda.mem_get_info()[0], footprints)

    def run(self, runner: Runner) -> tuple[list[Timing], str]:
        """The timings, and any doubt about them. A doubtful run is repeated in a new process."""
        timings, doubt = self._once(runner, self._seed)
        if doubt:
            runner.start()
            timings, doubt = self._once(runner, self._seed + 1)
        return timings, doubt

    @cached_property
    def _dtype(self) -> torch.dtype:
        if self._device != "cuda":
            return torch.float32
        return torch.bfloat16 if has_bfloat16() else torch.float16

    @cached_property
    def _workloads(self) -> list[Sized]:
        assert self._task.workloads
        return [sized(self._task, each, self._device) for each in self._task.workloads(self._device, self._dtype)]

    def _once(self, runner: Runner, seed: int) -> tuple[list[Timing], str]:
        window = _WINDOW_ON_CPU if self._device == "cpu" and self._rounds > FEWEST_ROUNDS else WINDOW
        with _one_core() if self._device == "cpu" else contextlib.nullcontext():
            copy, product = copy_of(runner.region.whole()), matrix_product(self._device, self._dtype)
            timings = [
                Bench(runner, self._task, each, seed, copy, product, window).time(self._rounds, self.budget.slack)
                for each in self._workloads
            ]
        # Pausing stops neither what is queued on a GPU nor a process that has left the group.
        may_have_run_on = self._device == "cuda" or runner.child.layers["seccomp"]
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
