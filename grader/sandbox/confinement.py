"""The layers that a child puts on itself before any of a student's code runs. None works everywhere."""

import os
import resource
import sys
import tempfile
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from grader.sandbox import landlock, privileges, seccomp
from grader.sandbox.allowed import allowed_paths, python_paths

_LARGEST_FILE = 2 << 30
_MOST_THREADS = 1024


@dataclass(frozen=True)
class Confinement:
    hidden: Sequence[str] = ()
    """Folders that stay shut even where they lie among Python's or the system's files."""
    memory_bytes: int = 8_000_000_000
    gpu: bool = False
    landlock: bool = True


def confine(settings: Confinement, scratch: Path) -> dict[str, str]:
    """For each layer, why it does not hold, or nothing where it does. The process must have one thread."""
    _move_into(scratch)
    layers = {"limits": _tried(lambda: _limit(settings.memory_bytes))}
    if sys.platform != "linux":
        return layers | dict.fromkeys(("landlock", "user", "seccomp"), "it needs Linux")
    allowed = allowed_paths(scratch, [Path(each) for each in settings.hidden], gpu=settings.gpu)
    layers["landlock"] = _tried(lambda: landlock.restrict(allowed)) if settings.landlock else "it was turned off"
    layers["user"] = _unprivileged(scratch, landlocked=not layers["landlock"], gpu=settings.gpu)
    layers["seccomp"] = _tried(seccomp.restrict)
    return layers


def _tried(layer: Callable[[], None]) -> str:
    try:
        layer()
    except OSError as error:
        return error.strerror or str(error)
    return ""


def _move_into(scratch: Path) -> None:
    """Compilers keep their caches under these, so no program finds what another has compiled."""
    os.chdir(scratch)
    os.environ.update(HOME=str(scratch), TMPDIR=str(scratch), USER="student")
    tempfile.tempdir = None


def _limit(memory_bytes: int) -> None:
    limits = {resource.RLIMIT_CORE: 0, resource.RLIMIT_FSIZE: _LARGEST_FILE}
    if sys.platform == "linux":
        # Importing torch maps much that it never touches, so the limit is on data, not on address space.
        limits[resource.RLIMIT_DATA] = memory_bytes
        # This one counts all of the user's threads.
        running = int(Path("/proc/loadavg").read_text().split()[3].partition("/")[2])
        limits[resource.RLIMIT_NPROC] = running + _MOST_THREADS
    for kind, wanted in limits.items():
        given = resource.getrlimit(kind)[1]
        limit = wanted if given == resource.RLIM_INFINITY else min(wanted, given)
        resource.setrlimit(kind, (limit, limit))


def _unprivileged(scratch: Path, *, landlocked: bool, gpu: bool) -> str:
    if os.geteuid():
        privileges.give_up_capabilities(past_modes=False)
        return "only root can change its user"
    reachable = privileges.open_to_all([*python_paths(), scratch.parent])
    if gpu:
        fault = "on a GPU the user stays, since CUDA does not promise to share memory between users"
    elif reachable or landlocked:
        fault = _tried(lambda: privileges.become_nobody(scratch, past_modes=not reachable))
    else:
        fault = f"other users cannot read this Python ({os.path.realpath(sys.executable)}) or its packages"
    privileges.give_up_capabilities(past_modes=bool(fault) or not reachable)
    return fault
