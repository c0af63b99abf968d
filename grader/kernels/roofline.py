"""Timings, and the efficiency that follows from them."""

import math
import statistics
from collections.abc import Sequence
from dataclasses import dataclass

FEWEST_ROUNDS = 4


def typical(values: Sequence[float]) -> float:
    """The mean of the middle half. The fastest rounds would not do: on a shared core they are rare flukes."""
    outer = len(values) // 4
    return statistics.mean(sorted(values)[outer : len(values) - outer])


def in_figures(value: float) -> str:
    """To three significant figures, and a large number without an exponent."""
    return f"{float(f'{value:.3g}'):,g}"


@dataclass(frozen=True)
class Timing:
    workload: str
    flops: float
    bytes: float
    kernel: Sequence[float]
    """Each round's seconds for a call."""
    per_flop: Sequence[float]
    """The matrix product's seconds for a FLOP."""
    per_byte: Sequence[float]
    """The copy's seconds for a byte read or written."""

    @property
    def seconds(self) -> float:
        return typical(self.kernel)

    @property
    def peak(self) -> float:
        return 1 / self._pace(self.per_flop)

    @property
    def bandwidth(self) -> float:
        return 1 / self._pace(self.per_byte)

    @property
    def intensity(self) -> float:
        return self.flops / self.bytes

    @property
    def memory_bound(self) -> bool:
        return self.intensity < self.peak / self.bandwidth

    @property
    def speed(self) -> float:
        """FLOPs a second."""
        return self.flops / self.seconds

    @property
    def roof(self) -> float:
        """The most FLOPs a second that the device allows at this intensity."""
        return min(self.peak, self.intensity * self.bandwidth)

    @property
    def unit(self) -> tuple[str, float]:
        """The name and the size of the unit for its speeds, in words and in plots alike."""
        return ("TFLOP/s", 1e12) if self.roof >= 1e12 else ("GFLOP/s", 1e9)

    def rate(self, flops_a_second: float) -> str:
        name, size = self.unit
        return f"{in_figures(flops_a_second / size)} {name}"

    @property
    def efficiency(self) -> float:
        return max(self.flops / self.peak, self.bytes / self.bandwidth) / self.seconds

    @property
    def noise(self) -> float:
        """The relative standard error of the efficiency, by Tukey and McLaughlin's formula for a trimmed mean."""
        ratios = sorted(self._ratios(self.per_byte if self.memory_bound else self.per_flop))
        outer = len(ratios) // 4
        drawn_in = [min(max(ratio, ratios[outer]), ratios[-1 - outer]) for ratio in ratios]
        return statistics.stdev(drawn_in) * math.sqrt(len(ratios)) / (len(ratios) - 2 * outer) / typical(ratios)

    def _ratios(self, paces: Sequence[float]) -> list[float]:
        return [pace / seconds for pace, seconds in zip(paces, self.kernel, strict=False)]

    def _pace(self, paces: Sequence[float]) -> float:
        """What slows a round slows the ceiling measured around it, so the two are compared round by round."""
        return typical(self._ratios(paces)) * self.seconds if len(paces) == len(self.kernel) else typical(paces)


def efficiency(timings: Sequence[Timing]) -> float:
    return statistics.geometric_mean(timing.efficiency for timing in timings)
