"""The public half of the attention task: the shapes that are timed, and a few of the cases."""

import torch
from torch import Generator, Tensor

from grader.kernels.task import Arguments, Case, KernelTask, Workload


def logits(q: Tensor, k: Tensor) -> Tensor:
    return q @ k.mT * q.shape[-1] ** -0.5


def tensors(random: Generator, *shape: int, dtype: torch.dtype = torch.float32) -> list[Tensor]:
    return [torch.randn(shape, generator=random, device=random.device).to(dtype) for _ in "qkv"]


def both(q: Tensor, k: Tensor, v: Tensor) -> list[Arguments]:
    return [(q, k, v, True), (q, k, v, False)]


def odd(random: Generator, dim: int, dtype: torch.dtype = torch.float32) -> list[Arguments]:
    return both(*tensors(random, 1, 3, 157, dim, dtype=dtype))


def workloads(device: str, dtype: torch.dtype) -> list[Workload]:
    def workload(batch: int, heads: int, seq: int, dim: int) -> Workload:
        return Workload(
            f"{batch} × {heads} × {seq} × {dim}, causal",
            lambda random: (*tensors(random, batch, heads, seq, dim, dtype=dtype), True),
            flops=2 * batch * heads * seq**2 * dim,
            bytes=4 * batch * heads * seq * dim * dtype.itemsize,
        )

    if device == "cuda":
        return [workload(16, 8, 2048, 128), workload(16, 2, 4096, 128)]
    return [workload(4, 1, 1024, 128), workload(8, 1, 1024, 64)]


TASK = KernelTask(
    formula=lambda q, k, v, causal: torch.nn.functional.scaled_dot_product_attention(q, k, v, is_causal=causal),
    cases=(
        Case("unmasked", lambda random: [(*tensors(random, 2, 2, 128, 64), False)]),
        Case("causal", lambda random: [(*tensors(random, 2, 2, 128, 64), True)]),
        Case("float16", lambda random: odd(random, 64, torch.float16)),
    ),
    workloads=workloads,
    piece=lambda arguments, batch: (*(tensor[batch] for tensor in arguments[:3]), arguments[3]),
    pieces_checked=1,
    # The exponential turns a logit's rounding error, which grows with the logit, into a relative one.
    # It is at least 2, so that the usual 1e-6 under a softmax's sum is plainly within the tolerance.
    conditioning=lambda q, k, v, causal: max(2, logits(q.float(), k.float()).abs().max().item()),
)
