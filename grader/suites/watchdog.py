"""A limit on the judge's own work in one test, since what a program returns may be endless, or grow without end."""

import contextlib
import os
import signal
import threading
import time
from collections.abc import Iterator
from pathlib import Path

from grader.limits import MB

_SPARE_SECONDS = 30
"""Beyond the program's own limit, for the solution and for the libraries that a test imports."""
_MOST_GROWTH = 2000 * MB
_TICK = 0.05


class Overworked(BaseException):
    """No test's `except Exception` may swallow it."""


@contextlib.contextmanager
def watched(seconds: float) -> Iterator[None]:
    """It counts processor time, so a busy machine changes nothing. Only the main thread can be interrupted."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    deadline, most_bytes = time.thread_time() + 2 * seconds + _SPARE_SECONDS, _resident_bytes() + _MOST_GROWTH

    def look(*_: object) -> None:
        if time.thread_time() > deadline:
            raise Overworked("time")
        if _resident_bytes() > most_bytes:
            raise Overworked("memory")

    earlier = signal.signal(signal.SIGPROF, look)
    signal.siginterrupt(signal.SIGPROF, False)
    signal.setitimer(signal.ITIMER_PROF, _TICK, _TICK)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
        signal.signal(signal.SIGPROF, earlier or signal.SIG_DFL)


def _resident_bytes() -> int:
    """Or 0, on a system that does not tell."""
    try:
        return int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE")
    except OSError:
        return 0
