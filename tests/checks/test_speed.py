import re

import pytest

from grader.checks.pinning import References
from grader.checks.speed import ends_of, speed_result
from grader.course.tasks import Scale
from grader.kernels import tools
from grader.kernels.findings import Findings
from grader.kernels.plot import roofline_svg
from grader.kernels.roofline import Timing

USUAL, PROMISED = Scale(), Scale(floor=0.2, target=0.7)
BOTH, BROKEN = References(0.875, 2 / 11), References(fault="it did not build.")


def timing(efficiency, flops=1e6):
    """A gigabyte on a device that copies 1 GB/s and computes 1 TFLOP/s."""
    return Timing("shape", flops, 1e9, [1 / efficiency] * 4, [1e-12] * 4, [1e-9] * 4)


def scored(efficiency, scale=USUAL, references=BOTH, **findings):
    return speed_result(Findings(timings=[timing(efficiency)], **findings), scale, references, "a device")


@pytest.mark.parametrize(
    ("scale", "references", "ends"),
    [
        (USUAL, References(0.5, 0.1), (0.11, 0.4)),
        (Scale(of_tuned=0.6), References(0.5, 0.1), (0.11, 0.3)),
        (USUAL, References(0.5), (0, 0.4)),
        (USUAL, References(0.5, 0.5), (0.3, 0.4)),
        (USUAL, References(0.5, fault="the plain one failed."), (None, 0.4)),
        (USUAL, BROKEN, (None, None)),
        (PROMISED, References(), (0.2, 0.7)),
        (PROMISED, References(0.95, 0.3), (0.2, 0.7)),
        (PROMISED, References(0.4375), (0.1, 0.35)),
        (PROMISED, References(0.4375, 0.15), (0.165, 0.35)),
        (PROMISED, References(0.4375, 0.3), (0.2, 0.35)),
        (PROMISED, BROKEN, (None, 0.7)),
    ],
)
def test_the_scale_comes_from_the_references_and_is_never_harder_than_was_promised(scale, references, ends):
    assert ends_of(scale, references) == pytest.approx(ends)


@pytest.mark.parametrize("scale", [USUAL, PROMISED])
@pytest.mark.parametrize("tuned", [0.3, 0.6, 0.95, 1.4])
def test_a_kernel_near_the_tuned_one_gets_full_marks_on_any_device(scale, tuned):
    verdicts = {scored(tuned * noise, scale, References(tuned, 0.1)).verdict for noise in (0.85, 1, 1.1)}
    assert verdicts == {"correct"}


@pytest.mark.parametrize(
    ("efficiency", "verdict", "share"),
    [(0.1, "wrong", 0), (0.5, "partial", 0.6), (0.8, "correct", 1), (1.1, "correct", 1), (1.25, "review", 0)],
)
def test_points_rise_from_floor_to_target_and_the_impossible_goes_to_review(efficiency, verdict, share):
    result = scored(efficiency)
    assert (result.verdict, result.share) == (verdict, pytest.approx(share))
    assert result.measurements["efficiency"] == efficiency
    assert result.message.startswith("Your kernel is right") and "wrong" not in result.message


def test_a_doubtful_timing_goes_to_review():
    assert scored(0.5, doubt="Noisy.").verdict == "review"


def test_speed_that_a_missing_tool_may_have_cost_goes_to_review():
    results = [scored(each, missing=[tools.COMPILER]) for each in (0.1, 0.5, 0.8)]
    assert [(each.verdict, "g++" in each.alert) for each in results] == [("review", True)] * 2 + [("correct", False)]


def test_without_its_references_only_a_promised_target_decides():
    assert scored(0.8, PROMISED, BROKEN).verdict == "correct"
    for result in (scored(0.5, PROMISED, BROKEN), scored(0.8, USUAL, BROKEN)):
        assert result.verdict == "review" and "it did not build" in result.alert


def test_a_self_check_says_what_full_marks_take_and_promises_no_marker():
    result = scored(0.5, references=None)
    assert "80% of the speed of a tuned kernel" in result.message and "person" not in result.message
    assert not result.alert


def test_the_message_defines_efficiency_and_how_shapes_combine():
    message = speed_result(Findings(timings=[timing(0.25), timing(1)]), USUAL, BOTH, "a device").message
    assert "Its efficiency is 0.50" in message and "share of the roof" in message and "geometric mean" in message


def test_a_task_that_only_moves_memory_is_told_in_bytes():
    result = speed_result(Findings(timings=[timing(0.5, flops=0)]), USUAL, BOTH, "a device")
    assert "0.5 of 1 GB/s" in result.message and "FLOP" not in result.message


@pytest.mark.parametrize(("flops", "speed", "unit"), [(6.1e10, "30.5", "GFLOP/s"), (1.5e12, "0.75", "TFLOP/s")])
def test_the_dot_stands_where_the_text_says_and_in_the_same_unit(monkeypatch, flops, speed, unit):
    from matplotlib.figure import Figure

    drawn, save = [], Figure.savefig
    monkeypatch.setattr(Figure, "savefig", lambda figure, *a, **k: (drawn.append(figure), save(figure, *a, **k)))
    shape = timing(0.5, flops)
    svg = roofline_svg(shape, 0.2, 0.7)
    message = speed_result(Findings(timings=[shape]), USUAL, BOTH, "a device").message
    axes = drawn[0].axes[0]
    *lines, dot = axes.lines
    assert re.search(rf"{speed} {unit} under", message) and f"yours: {speed} {unit}" in svg
    assert (dot.get_ydata()[0], axes.get_ylabel()) == (pytest.approx(float(speed)), unit)
    assert len({line.get_linestyle() for line in lines}) == 3
