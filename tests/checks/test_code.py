import random
import statistics

import pytest

from grader.checks.code import speed_result
from grader.course.tasks import Scale
from grader.kernels.examine import Findings
from grader.kernels.roofline import Timing, efficiency

SCALE = Scale(floor=0.2, target=0.7)


def timing(seconds, flops=1e6):
    """A gigabyte on a device that copies 1 GB/s and computes 1 TFLOP/s."""
    return Timing("shape", flops, 1e9, [seconds] * 4, [1e-12] * 4, [1e-9] * 4)


def test_the_larger_of_the_two_least_times_is_the_bound():
    assert timing(4).memory_bound and timing(4).efficiency == pytest.approx(0.25)
    assert not timing(4, 3e12).memory_bound and timing(4, 3e12).efficiency == pytest.approx(0.75)


def test_shapes_are_combined_by_their_geometric_mean():
    assert efficiency([timing(1), timing(4)]) == pytest.approx(0.5)


def test_slow_rounds_and_flukes_do_not_move_a_timing():
    rounds = Timing("shape", 1e6, 1e9, [9, 2, 0.1, 2, 7, 2, 2, 0.2], [1e-12] * 3, [1e-9] * 8)
    assert (rounds.seconds, rounds.noise) == (2, 0)


def test_load_that_slows_a_round_and_its_ceiling_alike_changes_nothing():
    load = [1, 1.5, 1.6, 1.1, 2, 1.5, 1.3, 1]
    rounds = Timing("shape", 1e6, 1e9, [2 * each for each in load], [1e-12] * 3, [1e-9 * each for each in load])
    assert (rounds.efficiency, rounds.noise) == pytest.approx((0.5, 0))


def test_noise_is_the_spread_of_the_efficiency_over_many_gradings():
    draw = random.Random(0)
    gradings = [
        Timing("shape", 1e6, 1e9, [draw.gauss(2, 0.2) for _ in range(24)], [1e-12] * 3, [1e-9] * 24) for _ in range(300)
    ]
    spread = statistics.stdev(each.efficiency for each in gradings) / 0.5
    assert statistics.mean(each.noise for each in gradings) == pytest.approx(spread, rel=0.2)


@pytest.mark.parametrize(
    ("seconds", "verdict", "share"),
    [(10, "wrong", 0), (2, "partial", 0.6), (1.25, "correct", 1), (0.9, "correct", 1), (0.8, "review", 0)],
)
def test_points_rise_from_floor_to_target_and_the_impossible_goes_to_review(seconds, verdict, share):
    result = speed_result(Findings(timings=[timing(seconds)]), SCALE, "a device")
    assert (result.verdict, result.share) == (verdict, pytest.approx(share))
    assert result.measurements["efficiency"] == pytest.approx(1 / seconds, abs=1e-4)


def test_a_doubtful_timing_goes_to_review():
    assert speed_result(Findings(timings=[timing(2)], doubt="Noisy."), SCALE, "a device").verdict == "review"
