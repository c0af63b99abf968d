"""The tolerance rule and the cases, in both directions."""

import math
import runpy
from pathlib import Path

import pytest
import torch
import torch.nn.functional as F

REFERENCE = Path(__file__).parents[2] / "reference" / "kernels"


def scores_of(q, k, causal, ahead=0, masked=-torch.inf):
    scores = q.float() @ k.float().mT / math.sqrt(q.shape[-1])
    future = torch.ones(scores.shape[-2:], dtype=torch.bool).triu(1 + ahead)
    return scores.masked_fill(future, masked) if causal else scores


def mixed(weights, v):
    return (weights @ v.float()).to(v.dtype)


def plain(q, k, v, causal, **options):
    return mixed(scores_of(q, k, causal, **options).softmax(-1), v)


def online(q, k, v, causal, start=-torch.inf, rescale=True):
    top, mass, total = torch.full((*q.shape[:-1], 1), start), 0, 0
    for scores, values in zip(scores_of(q, k, causal).split(64, -1), v.split(64, -2), strict=True):
        new_top = torch.maximum(top, scores.amax(-1, keepdim=True))
        weights, shrink = (scores - new_top).exp(), (top - new_top).exp()
        mass = mass * shrink + weights.sum(-1, keepdim=True)
        total = total * (shrink if rescale else 1) + weights.to(v.dtype).float() @ values.float()
        top = new_top
    return (total / mass).to(v.dtype)


def base_two(q, k, v, causal):
    scores = scores_of(q.float() * math.log2(math.e), k, causal)
    weights = (scores - scores.amax(-1, keepdim=True)).exp2()
    return ((weights @ v.float()) / weights.sum(-1, keepdim=True)).to(v.dtype)


def by_logsumexp(q, k, v, causal):
    scores = scores_of(q, k, causal)
    return mixed((scores - scores.logsumexp(-1, keepdim=True)).exp(), v)


RIGHT = {
    "as the formula reads": runpy.run_path(str(REFERENCE / "plain" / "attention.py"))["attention"],
    "the tuned reference, in C++": runpy.run_path(str(REFERENCE / "cpu" / "attention.py"))["attention"],
    "online softmax": online,
    "base two": base_two,
    "log-sum-exp": by_logsumexp,
    "PyTorch's own": lambda q, k, v, causal: F.scaled_dot_product_attention(q, k, v, is_causal=causal),
}


def unshifted(q, k, v, causal):
    weights = scores_of(q, k, causal).exp()
    return mixed(weights / weights.sum(-1, keepdim=True), v)


def masked_late(q, k, v, causal):
    weights = scores_of(q, k, False).softmax(-1)
    return mixed(weights.tril() if causal else weights, v)


def padding_seen(q, k, v, causal):
    padded = (F.pad(tensor, (0, 0, 0, -q.shape[-2] % 64)) for tensor in (q, k, v))
    return plain(*padded, causal)[..., : q.shape[-2], :]


def windowed(q, k, v, causal):
    scores = scores_of(q, k, causal)
    return mixed(scores.masked_fill(torch.ones_like(scores).tril(-512).bool(), -torch.inf).softmax(-1), v)


def strides_ignored(*arguments):
    tensors = (torch.empty(0, dtype=t.dtype).set_(t.untyped_storage(), 0, t.shape) for t in arguments[:3])
    return plain(*tensors, arguments[3])


WRONG = {
    "never causal": (lambda q, k, v, causal: plain(q, k, v, False), "causal", "ignoring `causal`"),
    "always causal": (lambda q, k, v, causal: plain(q, k, v, True), "unmasked", "ignoring `causal`"),
    "mask off by one": (lambda *arguments: plain(*arguments, ahead=1), "causal", "the next one"),
    "no scale": (lambda q, *rest: plain(q * q.shape[-1] ** 0.5, *rest), "causal", "leaving out the scale"),
    "fixed scale": (lambda q, *rest: plain(q * q.shape[-1] ** 0.5 / 8, *rest), "head sizes", "dim = 64"),
    "mean of v": (lambda q, *rest: plain(q * 0, *rest), "unmasked", "mean of v"),
    "no maximum taken off": (unshifted, "large logits", "overflow"),
    "a mask of -100": (lambda *arguments: plain(*arguments, masked=-100), "large logits", ""),
    "a maximum that starts at 0": (
        lambda *arguments: online(*arguments, start=0.0),
        "large logits",
        "division by zero",
    ),
    "sums not rescaled": (lambda *arguments: online(*arguments, rescale=False), "unmasked", ""),
    "masked after the softmax": (masked_late, "causal", ""),
    "padding seen": (padding_seen, "odd sizes", ""),
    "a window": (windowed, "a long sequence", ""),
    "strides ignored": (strides_ignored, "non-contiguous input", ""),
    "fp16 inside": (
        lambda q, k, v, causal: plain(q.half(), k.half(), v.half(), causal).to(q.dtype),
        "unmasked",
        "",
    ),
    "weights in fp16": (
        lambda q, k, v, causal: mixed(scores_of(q, k, causal).softmax(-1).half().float(), v),
        "unmasked",
        "lower precision",
    ),
}


@pytest.mark.parametrize("method", RIGHT)
def test_a_right_attention_passes_on_twenty_seeds(judged, method):
    assert [judged(RIGHT[method], "attention", seed) for seed in range(20)] == [set()] * 20


@pytest.mark.parametrize("bug", WRONG)
def test_a_wrong_attention_fails_the_same_cases_on_every_seed_and_gets_only_a_hint_that_fits_them_all(judged, bug):
    kernel, case, hint = WRONG[bug]
    first, second = (judged(kernel, "attention", seed) for seed in range(2))
    assert case in first and second == first
    given = judged(kernel, "attention", 0, source="")
    assert hint in given and bool(given) == bool(hint)
