"""The RMSNorm task: its truth, its hidden cases and the common bugs."""

import runpy
from dataclasses import replace
from pathlib import Path

import torch
from torch import Generator, Tensor

from grader.kernels.task import Arguments, Case

PUBLIC = runpy.run_path(str(Path(__file__).parents[2] / "assignments" / "kernels" / "public" / Path(__file__).name))
inputs, odd = PUBLIC["inputs"], PUBLIC["odd"]


def formula(x: Tensor, weight: Tensor, eps: float) -> Tensor:
    return x / (x.square().mean(-1, keepdim=True) + eps).sqrt() * weight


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
    x, weight, _ = inputs(random, 9, 128, size=1e-3)
    x[4] = 0
    return [(x, weight, 3e-6), (x * 1e-2, weight, 4e-10)]


def uneven(random: Generator) -> list[Arguments]:
    x, weight, _ = inputs(random, 9, 256, size=1)
    return [(x * torch.logspace(-4, 4, 9)[:, None], weight, 0.05)]


HIDDEN = (
    Case("odd sizes", lambda random: [odd(random), inputs(random, 5, 1399)]),
    Case("one row", lambda random: [inputs(random, 1, 768), inputs(random, 320)]),
    Case("small d", lambda random: [inputs(random, 11, d) for d in (7, 2, 1)]),
    Case("wide rows", lambda random: [inputs(random, 3, 10007), inputs(random, 2, 16384)]),
    Case("non-contiguous input", strided),
    Case("tiny magnitudes", tiny),
    Case("rows of unlike size, large eps", uneven),
    Case("float16, large values", lambda random: [inputs(random, 8, 1024, size=400, dtype=torch.float16)]),
    Case(
        "bfloat16",
        lambda random: [odd(random, torch.bfloat16), inputs(random, 16, 4096, dtype=torch.bfloat16)],
    ),
)


TASK = replace(
    PUBLIC["TASK"],
    formula=formula,
    cases=(*PUBLIC["TASK"].cases, *HIDDEN),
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
    },
)
