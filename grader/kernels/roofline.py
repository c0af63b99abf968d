"""Timings, and the efficiency that follows from them."""

import statistics
from collections.abc import Sequence
from dataclasses import dataclass

FEWEST_ROUNDS = 4


def best(seconds: Sequence[float]) -> list[float]:
    """Other load only ever slows a round, so the fastest are the true ones. The very fastest may be a fluke."""
    return sorted(seconds)[1:FEWEST_ROUNDS]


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
        return statistics.mean(best(self.kernel))

    @property
    def peak(self) -> float:
        return 1 / statistics.mean(best(self.per_flop))

    @property
    def bandwidth(self) -> float:
        return 1 / statistics.mean(best(self.per_byte))

    @property
    def intensity(self) -> float:
        return self.flops / self.bytes

    @property
    def memory_bound(self) -> bool:
        return self.intensity < self.peak / self.bandwidth

    @property
    def efficiency(self) -> float:
        return max(self.flops / self.peak, self.bytes / self.bandwidth) / self.seconds

    @property
    def noise(self) -> float:
        """How far the best rounds lie apart, for the kernel or for the ceiling that bounds it."""
        ceiling = self.per_byte if self.memory_bound else self.per_flop
        return max(times[-1] / times[0] for times in (best(self.kernel), best(ceiling))) - 1


def efficiency(timings: Sequence[Timing]) -> float:
    return statistics.geometric_mean(timing.efficiency for timing in timings)
