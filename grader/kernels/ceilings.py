"""What the device can do, timed in the judge's own process."""

import ctypes
import math
import time
from collections.abc import Callable, Sequence

import torch

WINDOW = 0.02
"""Seconds. A message between processes takes up to 0.3 ms, which must be small beside what is timed."""


def settle(device: str) -> None:
    if device == "cuda":
        torch.cuda.synchronize()


def seconds_for(work: Callable[[], object], device: str) -> float:
    settle(device)
    start = time.perf_counter()
    work()
    settle(device)
    return time.perf_counter() - start


class MatrixProduct:
    def __init__(self, device: str, dtype: torch.dtype) -> None:
        self._device = device
        side = 8192 if device == "cuda" else 1024
        # Random entries: a GPU multiplies zeros faster.
        self._left, self._right, self._out = torch.randn(3, side, side, device=device, dtype=dtype)
        self._flops = 2 * side**3
        self._repeats = 1
        self._repeats = math.ceil(WINDOW * max(self.peak() for _ in range(3)) / self._flops)

    def peak(self) -> float:
        """FLOPs a second."""
        return self._repeats * self._flops / seconds_for(self._multiply, self._device)

    def _multiply(self) -> None:
        for _ in range(self._repeats):
            torch.mm(self._left, self._right, out=self._out)


class Copy:
    """Copies of a kernel's own inputs."""

    def __init__(self, sources: Sequence[torch.Tensor]) -> None:
        self._device = sources[0].device.type
        self._sources = sources
        # A few targets are already far larger than a GPU's cache. A CPU's may hold more.
        self._targets = [torch.zeros_like(source) for source in sources[: 4 if self._device == "cuda" else None]]

    def bandwidth(self) -> float:
        """Bytes read and written a second."""
        # On a CPU either may be the faster: libc's writes past the cache only from some size on.
        ways = [self._by_torch] if self._device == "cuda" else [self._by_torch, self._by_libc]
        seconds = min(seconds_for(way, self._device) for way in ways)
        return 2 * sum(source.nbytes for source in self._sources) / seconds

    def _by_torch(self) -> None:
        for index, source in enumerate(self._sources):
            self._targets[index % len(self._targets)].copy_(source)

    def _by_libc(self) -> None:
        for source, target in zip(self._sources, self._targets, strict=True):
            ctypes.memmove(target.data_ptr(), source.data_ptr(), source.nbytes)
