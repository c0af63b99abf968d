"""The hidden cases, and hints for the usual bugs. All else is as in the public task."""

import runpy
from dataclasses import replace
from pathlib import Path

import torch

from grader.kernels.task import Case

PUBLIC = runpy.run_path(str(Path(__file__).parents[2] / "assignments" / "backprop" / "public" / "softmax.py"))
logits = PUBLIC["logits"]

TASK = replace(
    PUBLIC["TASK"],
    cases=[
        Case("usual sizes", lambda random: [(logits(random, 32, 256),)]),
        Case("odd sizes", lambda random: [(logits(random, 7, 33),), (logits(random, 1031, 101),)]),
        Case("one row or column", lambda random: [(logits(random, 1, 50),), (logits(random, 5, 1),)]),
        Case("large logits", lambda random: [(logits(random, 8, 64) + 990,)]),
        Case("rows far apart", lambda random: [(logits(random, 3, 64) + torch.tensor([[-990], [0], [990]]),)]),
    ],
    bugs={
        "It normalises the columns, not the rows.": lambda x: torch.softmax(x, 0),
        "The exponential overflows. What can you subtract first?": lambda x: x.exp() / x.exp().sum(-1, keepdim=True),
    },
)
