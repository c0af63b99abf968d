"""Root becomes a user who owns nothing but the scratch folder. Linux only."""

import contextlib
import os
import pwd
import secrets
import stat
import struct
from collections.abc import Iterable
from pathlib import Path

from grader.sandbox import libc

# Neither Debian nor systemd gives these out, and a container with 16-bit ids has them.
_SPARE_IDS = range(60_706, 61_184)
_OVERRIDE_MODES, _READ_PAST_MODES = 1, 2
_SET_SECURE_BITS, _KEEP_ACROSS_SETUID = 28, 4
_AMBIENT, _RAISE = 47, 2
_HEADER = struct.pack("Ii", 0x20080522, 0)


def open_to_all(paths: Iterable[Path]) -> bool:
    return all(
        path.stat().st_mode & stat.S_IROTH and all(folder.stat().st_mode & stat.S_IXOTH for folder in path.parents)
        for path in paths
    )


def become_nobody(scratch: Path, *, past_modes: bool) -> None:
    """An id of its own keeps programs that run at once apart. Raises OSError."""
    taken = {user.pw_uid for user in pwd.getpwall()}
    user = secrets.choice([each for each in _SPARE_IDS if each not in taken])
    if past_modes:
        libc.prctl(_SET_SECURE_BITS, _KEEP_ACROSS_SETUID)
    os.setgroups([])
    os.setgid(user)
    for path in (scratch, *scratch.rglob("*")):
        os.lchown(path, user, user)
    os.setuid(user)


def give_up_capabilities(*, past_modes: bool) -> None:
    """With `past_modes`, keep one that lets Python be read wherever it lies. Landlock must then bound it."""
    status = dict(line.split(":", 1) for line in Path("/proc/self/status").read_text().splitlines())
    held = int(status["CapPrm"], 16)
    kept = [each for each in (_READ_PAST_MODES, _OVERRIDE_MODES) if past_modes and held >> each & 1][:1]
    mask = sum(1 << each for each in kept)
    libc.gain_no_privileges()
    libc.call("capset", _HEADER, struct.pack("6I", mask, mask, mask, 0, 0, 0))
    for capability in kept:
        # For the compilers that it starts.
        with contextlib.suppress(OSError):
            libc.prctl(_AMBIENT, _RAISE, capability)
