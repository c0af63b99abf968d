"""The self-check's cases. Grading uses others."""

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
        Case("a small matrix", lambda random: [(logits(random, 4, 10),)]),
        Case("large logits", lambda random: [(logits(random, 4, 10) + 500,)]),
    ],
    workloads=workloads,
    piece=lambda arguments, rows: (arguments[0][rows],),
    pieces_checked=16,
)
