"""The attention task: its truth, its hidden cases and the common bugs."""

import runpy
from dataclasses import replace
from pathlib import Path

import torch
from torch import Generator, Tensor

from grader.kernels.task import Arguments, Case

PUBLIC = runpy.run_path(str(Path(__file__).parents[2] / "assignments" / "kernels" / "public" / Path(__file__).name))
both, logits, odd, tensors = (PUBLIC[name] for name in ("both", "logits", "odd", "tensors"))


def formula(q: Tensor, k: Tensor, v: Tensor, causal: bool, ahead: int = 0) -> Tensor:
    scores = logits(q, k)
    if causal:
        future = torch.ones(scores.shape[-2:], dtype=torch.bool, device=q.device).triu(1 + ahead)
        scores.masked_fill_(future, -torch.inf)
    return scores.softmax(-1) @ v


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


HIDDEN = (
    Case("odd sizes", lambda random: odd(random, 32)),
    Case("one token, and two", lambda random: [(*tensors(random, 2, 1, seq, 64), True) for seq in (1, 2)]),
    Case("head sizes", lambda random: [(*tensors(random, 1, 2, 70, dim), dim > 16) for dim in (16, 128)]),
    Case("a long sequence", lambda random: [(*tensors(random, 1, 1, 587, 32), True)]),
    Case("non-contiguous input", strided),
    Case("large logits", large),
    Case("tiny magnitudes", tiny),
    Case("bfloat16", lambda random: odd(random, 128, torch.bfloat16)),
)


TASK = replace(
    PUBLIC["TASK"],
    formula=formula,
    cases=(*PUBLIC["TASK"].cases, *HIDDEN),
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
