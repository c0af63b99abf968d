"""The attention task: its truth, cases and workloads."""

import torch
from torch import Generator, Tensor

from grader.kernels.task import Arguments, Case, KernelTask, Workload


def logits(q: Tensor, k: Tensor) -> Tensor:
    return q @ k.mT * q.shape[-1] ** -0.5


def formula(q: Tensor, k: Tensor, v: Tensor, causal: bool, ahead: int = 0) -> Tensor:
    scores = logits(q, k)
    if causal:
        future = torch.ones(scores.shape[-2:], dtype=torch.bool, device=q.device).triu(1 + ahead)
        scores.masked_fill_(future, -torch.inf)
    return scores.softmax(-1) @ v


def between(low: int, high: int, random: Generator) -> int:
    return int(torch.randint(low, high + 1, (), generator=random))


def tensors(random: Generator, *shape: int, dtype: torch.dtype = torch.float32) -> list[Tensor]:
    return [torch.randn(shape, generator=random, device=random.device).to(dtype) for _ in "qkv"]


def both(q: Tensor, k: Tensor, v: Tensor) -> list[Arguments]:
    return [(q, k, v, True), (q, k, v, False)]


def odd(random: Generator, dim: int, dtype: torch.dtype = torch.float32) -> list[Arguments]:
    return both(*tensors(random, 1, 3, 2 * between(66, 90, random) + 1, dim, dtype=dtype))


def strided(random: Generator) -> list[Arguments]:
    q, k, v = (tensor.transpose(1, 2) for tensor in tensors(random, 2, 40, 2, 32))
    return [
        (q, k, v, True),
        (q.contiguous(), k.mT.contiguous().mT, v.repeat_interleave(2, -1)[..., ::2], False),
    ]


def large(random: Generator) -> list[Arguments]:
    q, k, v = tensors(random, 1, 2, 96, 64)
    # In the last call all logits lie near -200, where a running maximum that starts at 0 underflows.
    return [*both(6 * q, 6 * k, v), (q / 4 + 5, k / 4 - 5, v, True)]


def tiny(random: Generator) -> list[Arguments]:
    q, k, v = tensors(random, 1, 2, 48, 32)
    return both(q / 30, k / 30, v * 1e-9)


CASES = (
    Case("unmasked", lambda random: [(*tensors(random, 2, 2, 128, 64), False)]),
    Case("causal", lambda random: [(*tensors(random, 2, 2, 128, 64), True)]),
    Case("odd sizes", lambda random: odd(random, 32)),
    Case("one token, and two", lambda random: [(*tensors(random, 2, 1, seq, 64), True) for seq in (1, 2)]),
    Case("head sizes", lambda random: [(*tensors(random, 1, 2, 70, dim), dim > 16) for dim in (16, 128)]),
    Case("a long sequence", lambda random: [(*tensors(random, 1, 1, between(520, 600, random), 32), True)]),
    Case("non-contiguous input", strided),
    Case("large logits", large),
    Case("tiny magnitudes", tiny),
    Case("float16", lambda random: odd(random, 64, torch.float16)),
    Case("bfloat16", lambda random: odd(random, 128, torch.bfloat16)),
)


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
    formula=formula,
    cases=CASES,
    workloads=workloads,
    piece=lambda arguments, batch: (*(tensor[batch] for tensor in arguments[:3]), arguments[3]),
    pieces_checked=1,
    # The exponential turns a logit's rounding error, which grows with the logit, into a relative one.
    conditioning=lambda q, k, v, causal: max(1, logits(q.float(), k.float()).abs().max().item()),
    bugs={
        "It is what ignoring `causal` gives.": lambda q, k, v, causal: formula(q, k, v, not causal),
        "It is what letting each token see the next one gives.": lambda *arguments: formula(*arguments, ahead=1),
        "It is what leaving out the scale 1/√dim gives.": lambda q, *rest: formula(q * q.shape[-1] ** 0.5, *rest),
        "It is what dividing by dim, not by its root, gives.": lambda q, *rest: formula(q / q.shape[-1] ** 0.5, *rest),
        "It is what a scale fixed for dim = 64 gives.": lambda q, *rest: formula(q * q.shape[-1] ** 0.5 / 8, *rest),
        "It is what swapping q and k gives.": lambda q, k, v, causal: formula(k, q, v, causal),
        "It is the plain mean of v.": lambda q, *rest: formula(q * 0, *rest),
    },
)
