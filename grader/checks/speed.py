"""Points for speed, from a right kernel's timings and those of the task's references."""

import statistics
from collections.abc import Iterator, Sequence

from grader.checks.pinning import References
from grader.course.tasks import Scale
from grader.kernels.findings import Findings
from grader.kernels.roofline import Timing, efficiency, in_figures
from grader.kernels.tools import alert_for, names_of
from grader.report import Result

# Nothing beats the roofline. This leaves room for the error in measuring it.
_MOST_BELIEVABLE = 1.15
# So that neither noise nor another spelling of the plain kernel earns points.
_ABOVE_PLAIN = 1.1
# Of the target. On a steeper scale, noise would decide the points.
_HIGHEST_FLOOR = 0.75


def ends_of(scale: Scale, references: References) -> tuple[float | None, float | None]:
    """The efficiencies that earn none of the points and all of them, as far as they can be told."""
    reachable = None if references.tuned is None else scale.of_tuned * references.tuned
    if reachable is None or (scale.target is not None and scale.target <= reachable):
        return None if references.fault and reachable is None else scale.floor, scale.target
    floor = min(_ABOVE_PLAIN * (references.plain or 0), _HIGHEST_FLOOR * reachable)
    if scale.floor is not None and scale.target is not None:
        # No student earns less than was promised.
        return min(scale.floor, max(floor, scale.floor * reachable / scale.target)), reachable
    return None if references.fault else floor, reachable


def speed_result(findings: Findings, scale: Scale, references: References | None, device: str) -> Result:
    """A self-check has no references."""
    timings, reached = findings.timings, efficiency(findings.timings)
    known = references or References()
    floor, target = ends_of(scale, known)
    measurements: dict[str, float | str | None] = {
        "efficiency": round(reached, 4),
        "noise": round(max(timing.noise for timing in timings), 4),
        "gb_per_second": round(_mean([timing.bytes / timing.seconds for timing in timings]) / 1e9, 2),
        "tflop_per_second": round(_mean([timing.speed for timing in timings]) / 1e12, 5),
        "floor": floor and round(floor, 4),
        "target": target and round(target, 4),
        "tuned_efficiency": known.tuned,
        "plain_efficiency": known.plain,
    }
    lines = [
        f"Its efficiency is {reached:.2f}, on {device}.",
        *_of_the_scale(scale, references),
        *map(_described, timings),
        "Efficiency is your speed as a share of the roof: the most that this device's memory and arithmetic allow for "
        "that shape, measured beside your kernel."
        + " The shapes count by the geometric mean of their efficiencies."
        * (len(timings) > 1),
    ]

    def for_a_person(reason: str, alert: str = "") -> Result:
        words = [f"Your kernel is right. {reason}{' A person will decide.' * bool(references)}", *lines]
        return Result("review", "\n".join(words), measurements=measurements, alert=alert)

    # Where the tuned reference beats the roof, it is the roof that is too low.
    if max(timing.efficiency for timing in timings) > _MOST_BELIEVABLE * max(1, known.tuned or 0):
        return for_a_person("It was measured as faster than the device can be.")
    if findings.doubt:
        return for_a_person(findings.doubt)
    if target is not None and reached >= target:
        words = "Your kernel is right, and fast enough for all the points."
        return Result("correct", "\n".join([words, *lines]), measurements=measurements)
    if findings.missing:
        reason = f"It ran without {names_of(findings.missing)}, which this machine lacks."
        return for_a_person(reason, alert_for(findings.missing))
    if floor is None or target is None:
        alert = f"Speed awaits review, since it has no scale: {known.fault}" if references else ""
        return for_a_person("The references that set the scale were not timed here.", alert)
    share = max((reached - floor) / (target - floor), 0)
    earned = f"its speed earns {min(max(share, 0.01), 0.99):.0%} of the points" if share else "too slow to earn points"
    message = "\n".join([f"Your kernel is right, {'and' if share else 'but'} {earned}.", *lines])
    return Result("partial" if share else "wrong", message, share, measurements=measurements)


def _mean(values: Sequence[float]) -> float:
    return statistics.geometric_mean(values) if all(values) else 0


def _of_the_scale(scale: Scale, references: References | None) -> Iterator[str]:
    known = references or References()
    floor, target = ends_of(scale, known)
    if floor is not None and target is not None:
        yield f"Points rise evenly, from none at an efficiency of {floor:.2f} to all at {target:.2f}."
    if known.tuned is not None and target != scale.target:
        plain = f", and a plain one {known.plain:.2f}" if known.plain else ""
        yield (
            f"Full marks take {scale.of_tuned:.0%} of a tuned kernel's speed. "
            f"On this device that one has an efficiency of {known.tuned:.2f}{plain}."
        )
    elif target is None:
        yield f"Full marks take {scale.of_tuned:.0%} of the speed of a tuned kernel, timed on the grading device."


def _described(timing: Timing) -> str:
    moved = f"{in_figures(timing.bytes / timing.seconds / 1e9)} of {in_figures(timing.bandwidth / 1e9)} GB/s"
    limit = f"Memory sets this roof, and you move {moved}." if timing.memory_bound else "Arithmetic sets this roof."
    speed = f"{timing.rate(timing.speed)} under a roof of {timing.rate(timing.roof)}, " * bool(timing.flops)
    return (
        f"• {timing.workload}: {in_figures(timing.seconds * 1e3)} ms, {speed}"
        f"efficiency {timing.efficiency:.2f} (noise {timing.noise:.1%}). {limit}"
    )
