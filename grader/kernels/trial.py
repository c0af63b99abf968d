"""One tiny kernel, put through the path that students' kernels take, to see whether this machine can judge them."""

import torch

from grader.kernels import cuda_driver
from grader.kernels.examine import examine
from grader.kernels.program import Program
from grader.kernels.roofline import FEWEST_ROUNDS
from grader.kernels.task import Arguments, Case, KernelTask, Workload
from grader.sandbox.confinement import Confinement

_SOURCE = "def double(x):\n    return x + x\n"
_ROWS, _COLUMNS = 4096, 4096


def _matrix(random: torch.Generator, rows: int, dtype: torch.dtype = torch.float32) -> Arguments:
    return (torch.randn(rows, _COLUMNS, generator=random, device=random.device).to(dtype),)


def _workloads(device: str, dtype: torch.dtype) -> list[Workload]:
    entries = _ROWS * _COLUMNS
    return [Workload("a matrix", lambda random: _matrix(random, _ROWS, dtype), entries, 2 * entries * dtype.itemsize)]


_TASK = KernelTask(
    formula=lambda x: 2 * x,
    cases=[Case("a row", lambda random: [_matrix(random, 1)])],
    workloads=_workloads,
    piece=lambda arguments, rows: (arguments[0][rows],),
)


def obstacle_on(device: str, confinement: Confinement, *, timed: bool) -> str:
    """Why no kernel can be judged on that device, with the cure where it is known. Nothing if one can."""
    try:
        findings = examine(Program(_SOURCE, "double", confinement=confinement), _TASK, device, 0, FEWEST_ROUNDS * timed)
        untimed = findings.doubt if timed and not findings.timings else ""
        fault = findings.alert or findings.undecided or findings.first_fault or untimed
    except (RuntimeError, OSError) as error:
        # As when PyTorch cannot make the judge's own context.
        fault = str(error).strip()
    if fault and device == "cuda" and (mode := cuda_driver.restrictive_mode()):
        return (
            f"The GPU is in {mode} mode, and the judge and the program each need a context on it. Have the mode set "
            "to the default (`nvidia-smi -c DEFAULT`), ask the cluster for a shared GPU, or grade with --device cpu."
        )
    return fault
