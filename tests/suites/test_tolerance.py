"""The calibrated tolerance lets right programs round as they like, and stops subtly wrong ones."""

import math
import runpy
from pathlib import Path

import numpy as np
import pytest
import torch

from grader.testing import assert_close, assert_gradients_match, assert_matches

SOLUTIONS = Path(__file__).parents[2] / "reference" / "transformer" / "solutions"
MODEL = runpy.run_path(str(SOLUTIONS / "model.py"))


def turning(frequencies):
    def rope(x, positions, base):
        angles = positions[:, None] * frequencies(torch.arange(0, x.shape[-1], 2), x.shape[-1], base)
        turned = torch.complex(x[..., 0::2], x[..., 1::2]) * torch.polar(torch.ones_like(angles), angles)
        return torch.view_as_real(turned).flatten(-2).to(x.dtype)

    return rope


def rope_arguments(seed):
    torch.manual_seed(seed)
    return torch.randn(2, 7, 64), torch.randint(0, 8192, (7,)), 500000.0


@pytest.mark.parametrize(
    "frequencies",
    [
        lambda k, d, base: 1 / base ** (k / d),
        lambda k, d, base: torch.exp(-math.log(base) * k / d),
        lambda k, d, base: base ** (-k.double() / d),
        lambda k, d, base: torch.full((len(k),), base ** (-2 / d)).cumprod(0) * base ** (2 / d),
    ],
    ids=["a power", "an exponential", "double precision", "a running product"],
)
def test_right_rotations_pass_at_far_positions(frequencies):
    for seed in range(20):
        assert_matches(turning(frequencies), MODEL["rope"], *rope_arguments(seed))


@pytest.mark.parametrize(
    "frequencies",
    [lambda k, d, base: base ** (-k / (d - 1)), lambda k, d, base: (base ** (-k / d)).half().float()],
    ids=["off by one", "half precision"],
)
def test_nearly_right_rotations_fail(frequencies):
    with pytest.raises(AssertionError, match=r"With x of shape \(2, 7, 64\), .* base = 500000, the result at"):
        assert_matches(turning(frequencies), MODEL["rope"], *rope_arguments(0))


def test_a_sum_in_another_order_passes_where_its_terms_cancel():
    for seed in range(20):
        x = np.random.default_rng(seed).normal(size=(2000, 1)).astype("float32")
        x -= x.mean()
        assert_matches(lambda x: x.cumsum(0)[-1], lambda x: x.sum(0), x)


def test_single_precision_inside_passes_and_a_biased_estimate_does_not():
    x = np.random.default_rng(0).normal(size=(3, 5000))
    assert_matches(lambda x: x.astype("float32").var(1), lambda x: x.var(1), x)
    with pytest.raises(AssertionError):
        assert_matches(lambda x: x.var(1, ddof=1), lambda x: x.var(1), x)
    with pytest.raises(AssertionError):
        assert_matches(lambda x: x.astype("float32").var(1), lambda x: x.var(1), x, rtol=1e-12)


def test_a_tie_does_not_widen_the_tolerance():
    with pytest.raises(AssertionError):
        assert_matches(lambda x: (x >= 1) * 1.0, lambda x: (x > 1) * 1.0, np.ones(8))


def test_a_detached_norm_has_the_right_values_and_the_wrong_gradient():
    class Detached(MODEL["RMSNorm"]):
        def forward(self, x):
            return x * torch.rsqrt(x.square().mean(-1, keepdim=True) + self.eps).detach() * self.weight

    x = torch.randn(3, 8)
    assert_matches(Detached(8), MODEL["RMSNorm"](8), x)
    assert_gradients_match(torch.nn.RMSNorm(8, 1e-5), MODEL["RMSNorm"](8), x)
    with pytest.raises(AssertionError, match="the gradient for `x`"):
        assert_gradients_match(Detached(8), MODEL["RMSNorm"](8), x)


@pytest.mark.parametrize(
    ("actual", "expected", "words"),
    [
        (np.ones((1, 3)), np.ones(3), "has the shape (1, 3), and should have (3,)"),
        (None, np.ones(3), "is None"),
        ((1, 2), (1, 2, 3), "has 2 members"),
        (np.ones(2), (1, 1), "should be a tuple of 2"),
        ({"a": 1}, {"b": 1}, "has the keys ['a']"),
        ({"a": [1, np.nan]}, {"a": [1, 2]}, "['a'][1] is nan"),
        (1.0, np.inf, "should be inf"),
        (np.inf, -np.inf, "should be -inf"),
        ("cat", "dog", "should be 'dog'"),
        ([True], [False], "is 1 and should be 0"),
        (1_000_001, 1_000_000, "should be 1000000"),
        (0, None, "should be None"),
    ],
)
def test_a_difference_is_named(actual, expected, words):
    with pytest.raises(AssertionError) as failure:
        assert_close(actual, expected)
    assert words in str(failure.value)


def test_equal_values_of_other_types_pass():
    assert_close((torch.tensor(2.0), [np.nan, -np.inf], None), [2, np.array([np.nan, -np.inf]), None])


def test_labels_that_are_compared_do_not_widen_the_tolerance():
    def picked(scores, labels):
        return (scores * (labels[:, None] == np.arange(3))).sum(1)

    with pytest.raises(AssertionError):
        assert_matches(lambda *given: picked(*given) * 1.001, picked, np.ones((6, 3)), np.array([1, 2] * 3))


@pytest.mark.parametrize("dtype", [None, torch.float32])
def test_a_solution_that_mixes_in_its_own_singles_can_still_be_compared_with(dtype):
    def solution(x):
        return x @ torch.ones(8, 8, dtype=dtype).triu()

    assert_matches(lambda x: x.cumsum(-1), solution, torch.randn(3, 8))
    with pytest.raises(AssertionError, match="entries are off"):
        assert_matches(lambda x: x.cumsum(-1) * 1.001, solution, torch.randn(3, 8))


def test_a_tolerance_holds_for_a_float_where_a_whole_number_was_written():
    assert_close([1e-9, 2.0000001], [0, 2], atol=1e-6)
    with pytest.raises(AssertionError):
        assert_close(1_000_001, 1_000_000)
