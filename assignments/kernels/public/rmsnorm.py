"""The public half of the RMSNorm task: the shapes that are timed, and a few of the cases."""

from functools import partial

import torch
from torch import Generator

from grader.kernels.task import Arguments, Case, KernelTask, Workload


def between(low: int, high: int, random: Generator) -> int:
    return int(torch.randint(low, high + 1, (), generator=random, device=random.device))


def inputs(random: Generator, *shape: int, size: float = 1, dtype: torch.dtype = torch.float32) -> Arguments:
    draw = partial(torch.randn, generator=random, device=random.device)
    # The mean is not zero, so that centring it shows.
    x, weight = (draw(shape) + 0.3) * size, draw(shape[-1])
    return x.to(dtype), weight.to(dtype), 10 ** (-between(40, 70, random) / 10)


def odd(random: Generator, dtype: torch.dtype = torch.float32) -> Arguments:
    return inputs(random, 2 * between(5, 12, random) + 1, 2 * between(300, 700, random) + 1, dtype=dtype)


def workloads(device: str, dtype: torch.dtype) -> list[Workload]:
    def workload(rows: int, d: int) -> Workload:
        return Workload(
            f"{rows} × {d}",
            lambda random: inputs(random, rows, d, dtype=dtype),
            flops=4 * rows * d,
            bytes=(2 * rows * d + d) * dtype.itemsize,
        )

    shapes = [(65536, 2048), (16384, 8192)] if device == "cuda" else [(8192, 1024), (2048, 4096)]
    return [workload(*shape) for shape in shapes]


TASK = KernelTask(
    formula=lambda x, weight, eps: torch.rms_norm(x, weight.shape, weight, eps),
    cases=(
        Case("usual sizes", lambda random: [inputs(random, 32, 2 ** between(8, 12, random))]),
        Case("batch axes", lambda random: [inputs(random, 2, 5, 256), inputs(random, 2, 3, 2, 64)]),
        Case("float16", lambda random: [odd(random, torch.float16)]),
    ),
    workloads=workloads,
    piece=lambda arguments, rows: (arguments[0][rows], *arguments[1:]),
    pieces_checked=24,
    # The rounding errors of a running fp32 sum grow as the root of its length. Half types hide them.
    conditioning=lambda x, weight, eps: max(1, x.shape[-1] ** 0.5 / 16) if x.dtype == torch.float32 else 1,
)
