"""Landlock: a process gives up every file but those that it lists, for itself and all that it starts."""

import contextlib
import errno
import os
import struct
from collections.abc import Iterable
from pathlib import Path

from grader.sandbox import libc

_CREATE_RULESET, _ADD_RULE, _RESTRICT_SELF = 444, 445, 446
_EXECUTE, _WRITE_FILE, _READ_FILE, _READ_FOLDER, _TRUNCATE = 1, 2, 4, 8, 1 << 14
_OF_A_FILE = _EXECUTE | _WRITE_FILE | _READ_FILE | _TRUNCATE

LIST = _READ_FOLDER
READ = _EXECUTE | _READ_FILE | _READ_FOLDER
WRITE = (1 << 15) - 1


def restrict(allowed: Iterable[tuple[Path, int]]) -> None:
    """Each right holds for all beneath its path. Only the calling thread is bound. Raises OSError."""
    version = libc.call("syscall", _CREATE_RULESET, 0, 0, 1)
    if version < 2:
        # The first version forbids moving a file to another folder, which compilers' caches do.
        raise OSError(errno.ENOSYS, "it needs Linux 5.19 or later")
    known = WRITE if version > 2 else WRITE & ~_TRUNCATE
    ruleset = libc.call("syscall", _CREATE_RULESET, struct.pack("Q", known), 8, 0)
    try:
        for path, rights in allowed:
            # A path that is absent or out of reach stays forbidden.
            with contextlib.suppress(OSError):
                target = os.open(path, os.O_PATH)
                try:
                    fitting = rights & (known if path.is_dir() else known & _OF_A_FILE)
                    libc.call("syscall", _ADD_RULE, ruleset, 1, struct.pack("=Qi", fitting, target), 0)
                finally:
                    os.close(target)
        libc.gain_no_privileges()
        libc.call("syscall", _RESTRICT_SELF, ruleset, 0)
    finally:
        os.close(ruleset)
