"""What the device can do, timed in the judge's own process."""

import ctypes
import math
import os
import subprocess
import tempfile
import time
from collections.abc import Callable, Sequence
from functools import cache, partial

import torch

from grader.kernels.tools import find_program

WINDOW = 0.02
"""Seconds. A message between processes takes up to 0.3 ms, which must be small beside what is timed."""

# Larger than any cache. From about this size libc also copies with streaming stores, which on an EPYC is 1.8
# times as fast; a tuned kernel would beat a ceiling measured without them.
_COPIED = 320 << 20
_PAGE = 4096
_LINE = 64
_TRIALS = 5
_STREAMING_COPY = """
#include <xmmintrin.h>
extern "C" void copy(float* to, const float* from, long bytes) {
    for (long line = 0; line < bytes / 4; line += 16) {
        __builtin_prefetch(from + line + 1024);
        for (int at = 0; at < 16; at += 4) _mm_stream_ps(to + line + at, _mm_loadu_ps(from + line + at));
    }
    _mm_sfence();
}
"""

Work = Callable[[], object]


def settle(device: str) -> None:
    if device == "cuda":
        torch.cuda.synchronize()


def seconds_for(work: Work, device: str) -> float:
    settle(device)
    start = time.perf_counter()
    work()
    settle(device)
    return time.perf_counter() - start


class Ceiling:
    """The fastest of several ways to do the same amount of work. None is the fastest on every processor."""

    def __init__(self, ways: Sequence[Work], amount: float, device: str) -> None:
        self._amount, self._device = amount, device
        # In turns, since choosing a slower way during a burst of load would flatter the program in every round.
        trials = [[seconds_for(way, device) for way in ways] for _ in range(_TRIALS)]
        seconds = dict(zip(ways, map(min, zip(*trials, strict=True)), strict=True))
        self._way = min(seconds, key=seconds.__getitem__)
        self.best_pace: float = seconds[self._way] / amount
        self._repeats: int = math.ceil(WINDOW / seconds[self._way])

    def pace(self) -> float:
        """Seconds for a unit of the work."""
        return seconds_for(self._repeat, self._device) / (self._repeats * self._amount)

    def _repeat(self) -> None:
        for _ in range(self._repeats):
            self._way()


def matrix_product(device: str, dtype: torch.dtype) -> Ceiling:
    """Its unit is a FLOP."""
    side = 8192 if device == "cuda" else 1024
    # Random entries: a GPU multiplies zeros faster.
    left, right, out = torch.randn(3, side, side, device=device, dtype=dtype)
    ways: list[Work] = [partial(torch.mm, left, right, out=out)]
    if device == "cpu" and torch.backends.mkldnn.is_available():
        # PyTorch's own product is MKL's, which on AMD's processors may run at under half of oneDNN's speed.
        ways.append(partial(torch.nn.functional.linear, left.to_mkldnn(), right.to_mkldnn()))
    return Ceiling(ways, 2 * side**3, device)


def copy_of(shared: torch.Tensor) -> Ceiling:
    """A copy of the bytes from which a kernel's inputs are cut. Its unit is a byte read or written."""
    device = shared.device.type
    source = shared[: min(_COPIED, len(shared) // _LINE * _LINE)].fill_(1)
    # A store that falls just after a load within its page stalls it: libc's copy then runs at a quarter.
    room = torch.zeros(len(source) + _PAGE, dtype=torch.uint8, device=shared.device)
    start = (source.data_ptr() + _PAGE // 2 - room.data_ptr()) % _PAGE
    target = room[start : start + len(source)]

    def by(copy: Callable[[int, int, int], object]) -> Work:
        return lambda: copy(target.data_ptr(), source.data_ptr(), len(source))

    ways: list[Work] = [partial(target.copy_, source)]
    if device == "cpu":
        ways += [by(copy) for copy in (ctypes.memmove, _streaming_copy()) if copy]
    return Ceiling(ways, 2 * len(source), device)


@cache
def _streaming_copy() -> Callable[[int, int, int], object] | None:
    """On AMD's processors libc's copy may be a third slower. Without a compiler or SSE, no student has these stores."""
    if not (compiler := find_program(os.environ.get("CXX", "c++"))):
        return None
    with tempfile.TemporaryDirectory() as folder:
        command = [compiler, "-O3", "-shared", "-fPIC", "-x", "c++", "-", "-o", f"{folder}/copy.so"]
        try:
            subprocess.run(command, input=_STREAMING_COPY, text=True, capture_output=True, check=True)
            copy = ctypes.CDLL(f"{folder}/copy.so").copy
        except (subprocess.CalledProcessError, OSError):
            return None
    copy.argtypes = [ctypes.c_void_p, ctypes.c_void_p, ctypes.c_long]
    return copy
