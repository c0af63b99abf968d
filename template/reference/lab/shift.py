import torch

from grader.kernels.task import Case, KernelTask, Workload


def matrix(random: torch.Generator, rows: int, columns: int, dtype: torch.dtype = torch.float32) -> torch.Tensor:
    return torch.randn(rows, columns, generator=random, device=random.device).to(dtype)


def workloads(device: str, dtype: torch.dtype) -> list[Workload]:
    rows, columns = (65536, 2048) if device == "cuda" else (8192, 1024)
    entries = rows * columns
    return [
        Workload(
            f"{rows} × {columns}",
            lambda random: (matrix(random, rows, columns, dtype),),
            flops=2 * entries,
            bytes=2 * entries * dtype.itemsize,
        )
    ]


TASK = KernelTask(
    formula=lambda x: x - x.mean(-1, keepdim=True),
    cases=[
        Case("usual sizes", lambda random: [(matrix(random, 32, 256),)]),
        Case("odd sizes", lambda random: [(matrix(random, 7, 33),), (matrix(random, 1, 101),)]),
    ],
    workloads=workloads,
    piece=lambda arguments, rows: (arguments[0][rows],),
    pieces_checked=16,
    bugs={"It is what centring the columns gives.": lambda x: x - x.mean(0)},
)
