import random
import statistics

import pytest

from grader.kernels.roofline import Timing, efficiency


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
