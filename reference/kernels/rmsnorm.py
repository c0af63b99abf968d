"""The RMSNorm task: its truth, cases and workloads."""

from functools import partial

import torch
from torch import Generator, Tensor

from grader.kernels.task import Arguments, Case, KernelTask, Workload


def formula(x: Tensor, weight: Tensor, eps: float) -> Tensor:
    return x / (x.square().mean(-1, keepdim=True) + eps).sqrt() * weight


def between(low: int, high: int, random: Generator) -> int:
    return int(torch.randint(low, high + 1, (), generator=random, device=random.device))


def inputs(random: Generator, *shape: int, size: float = 1, dtype: torch.dtype = torch.float32) -> Arguments:
    draw = partial(torch.randn, generator=random, device=random.device)
    # The mean is not zero, so that centring it shows.
    x, weight = (draw(shape) + 0.3) * size, draw(shape[-1])
    return x.to(dtype), weight.to(dtype), 10 ** (-between(40, 70, random) / 10)


def odd(random: Generator, dtype: torch.dtype = torch.float32) -> Arguments:
    return inputs(random, 2 * between(5, 12, random) + 1, 2 * between(300, 700, random) + 1, dtype=dtype)


def strided(random: Generator) -> list[Arguments]:
    x, weight, eps = inputs(random, 12, 192)
    batch, short, _ = inputs(random, 3, 4, 40)
    return [
        (x[:, :96], weight[:96], eps),
        (x[:, ::2], weight[::2], eps),
        (x.T.contiguous().T, weight, eps),
        (batch.transpose(0, 1), short, eps),
    ]


def tiny(random: Generator) -> list[Arguments]:
    x, weight, eps = inputs(random, 9, 128, size=1e-3)
    x[4] = 0
    return [(x, weight, eps), (x * 1e-2, weight, eps * 1e-4)]


def uneven(random: Generator) -> list[Arguments]:
    x, weight, _ = inputs(random, 9, 256)
    return [(x * torch.logspace(-4, 4, 9)[:, None], weight, between(1, 9, random) / 100)]


CASES = (
    Case("usual sizes", lambda random: [inputs(random, 32, 2 ** between(8, 12, random))]),
    Case("odd sizes", lambda random: [odd(random)]),
    Case("one row", lambda random: [inputs(random, 1, 768), inputs(random, 320)]),
    Case("batch axes", lambda random: [inputs(random, 2, 5, 256), inputs(random, 2, 3, 2, 64)]),
    Case("small d", lambda random: [inputs(random, 11, between(2, 7, random)), inputs(random, 5, 1)]),
    Case("wide rows", lambda random: [inputs(random, 3, between(8200, 12000, random))]),
    Case("non-contiguous input", strided),
    Case("tiny magnitudes", tiny),
    Case("rows of unlike size, large eps", uneven),
    Case("float16", lambda random: [odd(random, torch.float16)]),
    Case("float16, large values", lambda random: [inputs(random, 8, 1024, size=400, dtype=torch.float16)]),
    Case(
        "bfloat16",
        lambda random: [odd(random, torch.bfloat16), inputs(random, 16, 4096, dtype=torch.bfloat16)],
    ),
)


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
    formula=formula,
    cases=CASES,
    workloads=workloads,
    piece=lambda arguments, rows: (arguments[0][rows], *arguments[1:]),
    pieces_checked=24,
    # The rounding errors of a running fp32 sum grow as the root of its length. Half types hide them.
    conditioning=lambda x, weight, eps: max(1, x.shape[-1] ** 0.5 / 16) if x.dtype == torch.float32 else 1,
    bugs={
        "It is what leaving out eps gives.": lambda x, weight, eps: formula(x, weight, 0),
        "It is what leaving out the weight gives.": lambda x, weight, eps: formula(x, weight**0, eps),
        "It is what adding eps outside the root gives.": lambda x, weight, eps: (
            x / (x.square().mean(-1, keepdim=True).sqrt() + eps) * weight
        ),
        "It is what dividing by d - 1 gives.": lambda x, weight, eps: (
            x / (x.square().sum(-1, keepdim=True) / (x.shape[-1] - 1) + eps).sqrt() * weight
        ),
        "It is what a sum in place of the mean gives.": lambda x, weight, eps: (
            x / (x.square().sum(-1, keepdim=True) + eps).sqrt() * weight
        ),
        "It is what subtracting the mean gives, which RMSNorm does not do.": lambda x, weight, eps: formula(
            x - x.mean(-1, keepdim=True), weight, eps
        ),
        "It is what a fixed eps of 1e-5 gives.": lambda x, weight, eps: formula(x, weight, 1e-5),
        "It is what a fixed eps of 1e-6 gives.": lambda x, weight, eps: formula(x, weight, 1e-6),
    },
)
