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


def test_slow_rounds_and_one_fluke_do_not_move_a_timing():
    rounds = Timing("shape", 1e6, 1e9, [9, 2, 0.1, 2, 7, 2], [1e-12] * 4, [1e-9] * 4)
    assert (rounds.seconds, rounds.noise) == (2, 0)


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
