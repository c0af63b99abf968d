"""The tolerance rule and the cases, in both directions."""

import pytest
import torch
import torch.nn.functional as F


def scaled(x, weight, mean_square, eps):
    return (x.float() * torch.rsqrt(mean_square + eps) * weight.float()).to(x.dtype)


def squares(x):
    return x.float().square()


def mean(x):
    return squares(x).mean(-1, keepdim=True)


def plain(x, weight, eps):
    return scaled(x, weight, mean(x), eps)


def in_lanes(x, weight, eps):
    padded = F.pad(squares(x), (0, -x.shape[-1] % 8)).unflatten(-1, (-1, 8)).numpy()
    lanes = torch.from_numpy(padded.cumsum(-2, dtype="float32"))[..., -1, :]
    return scaled(x, weight, lanes.sum(-1, keepdim=True) / x.shape[-1], eps)


def one_by_one(x, weight, eps):
    # NumPy's running sum stays in fp32, as a C loop's does. PyTorch's is in float64.
    total = torch.from_numpy(squares(x).numpy().cumsum(-1, dtype="float32"))[..., -1:]
    return scaled(x, weight, total / x.shape[-1], eps)


def by_norm(x, weight, eps):
    return scaled(x, weight, torch.linalg.vector_norm(x.float(), dim=-1, keepdim=True) ** 2 / x.shape[-1], eps)


def by_product(x, weight, eps):
    return scaled(x, weight, torch.einsum("...d,...d->...", x.float(), x.float())[..., None] / x.shape[-1], eps)


def by_moments(x, weight, eps):
    variance, centre = torch.var_mean(x.float(), -1, keepdim=True, correction=0)
    return scaled(x, weight, variance + centre**2, eps)


RIGHT = {
    "plain": plain,
    "eight lanes": in_lanes,
    "one by one": one_by_one,
    "by the norm": by_norm,
    "by a product": by_product,
    "by moments": by_moments,
    "rounded before the weight": lambda x, w, eps: (x.float() / (mean(x) + eps).sqrt()).to(x.dtype) * w,
    "in float64": lambda x, w, eps: F.rms_norm(x.double(), w.shape, w.double(), eps).to(x.dtype),
    "PyTorch's own": lambda x, w, eps: F.rms_norm(x, w.shape, w, eps),
}


def last_row_skipped(x, weight, eps):
    out = plain(x, weight, eps).contiguous()
    rows = out.view(-1, x.shape[-1])
    rows[len(rows) // 2 * 2 :] = 0
    return out


def strides_ignored(x, weight, eps):
    return plain(torch.empty(0, dtype=x.dtype).set_(x.untyped_storage(), 0, x.shape), weight, eps)


def summed(x, weight, eps, terms, count=None):
    return scaled(x, weight, terms.sum(-1, keepdim=True) / (x.shape[-1] if count is None else count), eps)


WRONG = {
    "no eps": (lambda x, w, eps: plain(x, w, 0), "tiny magnitudes", "leaving out eps"),
    "fixed eps": (lambda x, w, eps: plain(x, w, 1e-6), "tiny magnitudes", "`eps` = 1e-06"),
    "two bugs": (lambda x, w, eps: plain(x, w**0, 1e-6), "usual sizes", ""),
    "eps outside": (
        lambda x, w, eps: (x.float() / (mean(x).sqrt() + eps) * w).to(x.dtype),
        "tiny magnitudes",
        "outside the root",
    ),
    "eps as a clamp": (lambda x, w, eps: scaled(x, w, mean(x).clamp(min=eps), 0), "tiny magnitudes", ""),
    "d - 1": (lambda x, w, eps: summed(x, w, eps, squares(x), x.shape[-1] - 1), "small d", "d - 1"),
    "centred": (lambda x, w, eps: plain(x - x.mean(-1, keepdim=True), w, eps), "usual sizes", "the mean"),
    "no weight": (lambda x, w, eps: plain(x, w**0, eps), "usual sizes", "the weight"),
    "last row skipped": (last_row_skipped, "odd sizes", ""),
    "tail not summed": (
        lambda x, w, eps: summed(x, w, eps, squares(x)[..., : x.shape[-1] // 8 * 8]),
        "odd sizes",
        "",
    ),
    "one block only": (lambda x, w, eps: summed(x, w, eps, squares(x)[..., :8192]), "wide rows", ""),
    "strides ignored": (strides_ignored, "non-contiguous input", ""),
    "squares in fp16": (lambda x, w, eps: summed(x, w, eps, (x * x).float()), "float16, large values", ""),
    "bf16 inside": (lambda x, w, eps: plain(x.bfloat16(), w, eps).to(x.dtype), "usual sizes", ""),
    "fp16 inside": (lambda x, w, eps: plain(x.half(), w, eps).to(x.dtype), "usual sizes", ""),
}


@pytest.mark.parametrize("method", RIGHT)
def test_a_right_rmsnorm_passes_on_twenty_seeds(judged, method):
    assert [judged(RIGHT[method], "rmsnorm", seed) for seed in range(20)] == [set()] * 20


@pytest.mark.parametrize("bug", WRONG)
def test_a_wrong_rmsnorm_fails_the_same_cases_on_every_seed_and_gets_only_a_hint_that_fits_them_all(judged, bug):
    kernel, case, hint = WRONG[bug]
    first, *others = (judged(kernel, "rmsnorm", seed) for seed in range(5))
    assert case in first and others == [first] * 4
    given = judged(kernel, "rmsnorm", 0, source="1e-5, 1e-6, 0.5")
    assert hint in given and bool(given) == bool(hint)


@pytest.mark.parametrize("fixed", [0, 1e-12, 1e-8, 1e-6, 1e-5, 1e-4])
def test_a_fixed_eps_costs_the_two_cases_that_are_about_eps(judged, fixed):
    for seed in range(5):
        failed = judged(lambda x, w, eps: plain(x, w, fixed), "rmsnorm", seed)
        assert failed == {"tiny magnitudes", "rows of unlike size, large eps"}
