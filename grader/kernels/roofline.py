"""Timings, and the efficiency that follows from them."""

import statistics
from collections.abc import Sequence
from dataclasses import dataclass

# Other load only ever slows a round, so the best rounds are the true ones. One alone may be a fluke.
_BEST = 3


@dataclass(frozen=True)
class Round:
    seconds: float
    """For one call."""
    peak: float
    bandwidth: float


@dataclass(frozen=True)
class Timing:
    workload: str
    flops: float
    bytes: float
    rounds: Sequence[Round]

    @property
    def seconds(self) -> float:
        return statistics.mean(sorted(round.seconds for round in self.rounds)[:_BEST])

    @property
    def peak(self) -> float:
        return statistics.mean(sorted(round.peak for round in self.rounds)[-_BEST:])

    @property
    def bandwidth(self) -> float:
        return statistics.mean(sorted(round.bandwidth for round in self.rounds)[-_BEST:])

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
        kernel = sorted(round.seconds for round in self.rounds)
        ceiling = sorted(1 / (round.bandwidth if self.memory_bound else round.peak) for round in self.rounds)
        return max(times[_BEST - 1] / times[0] for times in (kernel, ceiling)) - 1


def efficiency(timings: Sequence[Timing]) -> float:
    return statistics.geometric_mean(timing.efficiency for timing in timings)
