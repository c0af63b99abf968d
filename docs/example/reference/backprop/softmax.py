"""The hidden cases, and hints for the usual bugs."""

import torch

from grader.kernels.task import Case, KernelTask, Workload


def logits(random: torch.Generator, rows: int, columns: int, dtype: torch.dtype = torch.float32) -> torch.Tensor:
    return torch.randn(rows, columns, generator=random, device=random.device).to(dtype)


def workloads(device: str, dtype: torch.dtype) -> list[Workload]:
    rows, columns = 8192, 1024
    return [
        Workload(
            f"{rows} × {columns}",
            lambda random: (logits(random, rows, columns, dtype),),
            flops=5 * rows * columns,
            bytes=2 * rows * columns * dtype.itemsize,
        )
    ]


TASK = KernelTask(
    formula=lambda x: torch.softmax(x, -1),
    cases=[
        Case("usual sizes", lambda random: [(logits(random, 32, 256),)]),
        Case("odd sizes", lambda random: [(logits(random, 7, 33),), (logits(random, 1031, 101),)]),
        Case("one row or column", lambda random: [(logits(random, 1, 50),), (logits(random, 5, 1),)]),
        Case("large logits", lambda random: [(logits(random, 8, 64) + 990,)]),
        Case("rows far apart", lambda random: [(logits(random, 3, 64) + torch.tensor([[-990], [0], [990]]),)]),
    ],
    workloads=workloads,
    piece=lambda arguments, rows: (arguments[0][rows],),
    pieces_checked=16,
    bugs={
        "It normalises the columns, not the rows.": lambda x: torch.softmax(x, 0),
        "The exponential overflows. What can you subtract first?": lambda x: x.exp() / x.exp().sum(-1, keepdim=True),
    },
)
