"""The calls into Linux that Python does not offer. Each raises OSError where it fails."""

import ctypes
import os
from functools import cache


@cache
def _libc() -> ctypes.CDLL:
    return ctypes.CDLL(None, use_errno=True)


def call(function: str, *arguments: int | bytes) -> int:
    widened = [ctypes.c_long(each) if isinstance(each, int) else each for each in arguments]
    result: int = getattr(_libc(), function)(*widened)
    if result < 0:
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))
    return result


def prctl(option: int, first: int, second: int | bytes = 0) -> None:
    call("prctl", option, first, second, 0, 0)


def gain_no_privileges() -> None:
    """Landlock and seccomp both require it, and it disarms `sudo`."""
    prctl(38, 1)


def adopt_orphans() -> None:
    prctl(36, 1)
