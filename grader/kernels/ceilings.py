"""What the device can do, timed in the judge's own process."""

import ctypes
import math
import time
from collections.abc import Callable

import torch

WINDOW = 0.02
"""Seconds. A message between processes takes up to 0.3 ms, which must be small beside what is timed."""

# Larger than any cache. From about this size libc also copies with streaming stores, which on an EPYC is 1.8
# times as fast; a tuned kernel would beat a ceiling measured without them.
_COPIED = 320 << 20
_PAGE = 4096
_TRIALS = 5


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
        self._repeats = math.ceil(WINDOW / min(seconds_for(self._multiply, device) for _ in range(2)))

    def pace(self) -> float:
        """Seconds for a FLOP."""
        return seconds_for(self._multiply, self._device) / (self._repeats * self._flops)

    def _multiply(self) -> None:
        for _ in range(self._repeats):
            torch.mm(self._left, self._right, out=self._out)


class Copy:
    """A copy of the bytes from which a kernel's inputs are cut."""

    def __init__(self, shared: torch.Tensor) -> None:
        self._device = shared.device.type
        self._source = shared[:_COPIED].fill_(1)
        # A store that falls just after a load within its page stalls it: libc's copy then runs at a quarter.
        room = torch.zeros(len(self._source) + _PAGE, dtype=torch.uint8, device=shared.device)
        start = (self._source.data_ptr() + _PAGE // 2 - room.data_ptr()) % _PAGE
        self._target = room[start : start + len(self._source)]
        self._repeats = 1
        ways = [self._by_torch] if self._device == "cuda" else [self._by_torch, self._by_libc]
        # In turns, since choosing the slower way during a burst of load would flatter the program in every round.
        trials = [[seconds_for(way, self._device) for way in ways] for _ in range(_TRIALS)]
        seconds = dict(zip(ways, map(min, zip(*trials, strict=True)), strict=True))
        self._way = min(seconds, key=seconds.__getitem__)
        self._repeats = max(1, round(WINDOW / seconds[self._way]))

    def pace(self) -> float:
        """Seconds for a byte read or written."""
        return seconds_for(self._way, self._device) / (2 * self._repeats * self._source.nbytes)

    def _by_torch(self) -> None:
        for _ in range(self._repeats):
            self._target.copy_(self._source)

    def _by_libc(self) -> None:
        for _ in range(self._repeats):
            ctypes.memmove(self._target.data_ptr(), self._source.data_ptr(), self._source.nbytes)
