"""The public half of the RMSNorm task: the shapes that are timed, and a few of the cases."""

from functools import partial

import torch
from torch import Generator

from grader.kernels.task import Arguments, Case, KernelTask, Workload


def inputs(
    random: Generator, *shape: int, size: float | None = None, eps: float = 1e-5, dtype: torch.dtype = torch.float32
) -> Arguments:
    """The values are random, and yet a bug must show either in every draw or in none."""
    draw = partial(torch.randn, generator=random, device=random.device)
    # The mean is not zero, so that centring it shows. Nothing is near zero, where a short row would feel eps.
    x, weight = draw(shape) + 0.3, draw(shape[-1])
    x, weight = x + x.sign() / 2, weight + weight.sign() / 2
    if x.shape[-1] > 2:
        # Leaving the end of a row out of the sum shows, even in a half type.
        x[..., -1] = x[..., -1].sign() * 20
        weight[-1] /= 8
    # At this size a wrong eps is lost in the rounding, so it costs only the cases that are about eps.
    size = size or (32 if dtype == torch.float32 else 1)
    return (x * size).to(dtype), weight.to(dtype), eps


def odd(random: Generator, dtype: torch.dtype = torch.float32) -> Arguments:
    return inputs(random, 17, 1001, dtype=dtype)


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
        Case("usual sizes", lambda random: [inputs(random, 32, 256), inputs(random, 8, 4096, eps=1e-6)]),
        Case("batch axes", lambda random: [inputs(random, 2, 5, 256), inputs(random, 2, 3, 2, 64)]),
        Case("float16", lambda random: [odd(random, torch.float16)]),
    ),
    workloads=workloads,
    piece=lambda arguments, rows: (arguments[0][rows], *arguments[1:]),
    pieces_checked=24,
    # The rounding errors of a running fp32 sum grow as the root of its length. Half types hide them.
    conditioning=lambda x, weight, eps: max(1, x.shape[-1] ** 0.5 / 16) if x.dtype == torch.float32 else 1,
)
