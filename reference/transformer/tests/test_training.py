import pytest
import torch

from grader.testing import assert_close, assert_matches, keep_figure

SETTINGS = {"lr": 0.1, "betas": (0.8, 0.95), "eps": 1e-8, "weight_decay": 0.0}


def assert_trains_alike(optimiser_of, solution_of, rests=()):
    """`rests` are the steps at which the second parameter has no gradient."""
    starts = [torch.randn(3, 4), torch.randn(5)]
    own, expected = ([torch.nn.Parameter(each.clone()) for each in starts] for _ in range(2))
    optimisers = optimiser_of(own), solution_of(expected)
    for step in range(1, 6):
        for at, pair in enumerate(zip(own, expected, strict=True)):
            gradient = torch.randn(starts[at].shape)
            for each in pair:
                each.grad = None if at and step in rests else gradient.clone()
        for optimiser in optimisers:
            optimiser.step()
        for found, wanted in zip(own, expected, strict=True):
            assert_close(found, wanted, rtol=1e-4, atol=1e-4, name=f"After step {step}, a parameter")


class TestAdamW:
    @pytest.fixture
    def compare(self, student, reference):
        def compared(groups=list, rests=(), **changes):
            settings = SETTINGS | changes
            assert_trains_alike(
                lambda weights: student.AdamW(groups(weights), **settings),
                lambda weights: reference.AdamW(groups(weights), **settings),
                rests,
            )

        return compared

    def test_steps(self, compare):
        """Several steps"""
        compare()

    def test_decay(self, compare):
        """The weight decay"""
        compare(weight_decay=0.5)

    def test_eps(self, compare):
        """A large eps"""
        compare(eps=0.5)

    def test_groups(self, compare):
        """Groups with settings of their own"""
        compare(lambda weights: [{"params": weights[:1]}, {"params": weights[1:], "lr": 0.02, "betas": (0.5, 0.7)}])

    def test_no_gradient(self, compare):
        """A parameter that has no gradient at some steps"""
        compare(rests=(1, 3))


class TestSchedule:
    @pytest.mark.points(3)
    @pytest.mark.parametrize("steps", [(1, 7, 19), (21, 60, 99), (101, 110, 250)], ids=["rising", "falling", "after"])
    def test_steps(self, student, reference, rng, steps):
        """Each of its three stretches"""
        peak = float(rng.uniform(0.5, 2))
        for step in steps:
            assert_matches(student.learning_rate, reference.learning_rate, step, peak, 20, 100, atol=1e-5)


def test_plot(student):
    """The figure of the schedule"""
    drawn = student.plot_schedule(0.001, 100, 800)
    keep_figure(drawn, "The schedule with a peak of 0.001, 100 steps of warm-up and 800 in all")
