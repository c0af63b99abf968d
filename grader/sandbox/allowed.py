"""The files that Python, PyTorch, compilers and a GPU's driver need."""

import os
import shutil
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

from grader.sandbox.landlock import LIST, READ, WRITE

_PACKAGE = Path(__file__).resolve().parents[1]
_OF_A_PREFIX = ("bin", "sbin", "lib*", "include", "share", "nvvm", "targets", "*-linux-gnu", "pyvenv.cfg")
_OF_ETC = ("ld.so.*", "alternatives", "passwd", "group", "nsswitch.conf", "localtime", "os-release", "python3*")
_SYSTEM = ("/proc", "/sys", "/nix/store")
_DEVICES = ("null", "zero", "full", "random", "urandom")
_GPU_DEVICES = ("nvidia*", "dxg", "shm")


def python_paths() -> list[Path]:
    paths = [Path(each).resolve() for each in (*sys.path, sys.executable)]
    return [_PACKAGE, *filter(os.path.exists, paths)]


def allowed_paths(scratch: Path, hidden: Sequence[Path], *, gpu: bool) -> Iterator[tuple[Path, int]]:
    python = python_paths()
    for path in {*python, *(Path(each).resolve() for each in _tools())}:
        yield from ((each, READ) for each in _around(path, hidden))
    # Importing lists a folder. Where the keys lie beneath it, that shows their files' names and no more.
    yield from ((path, LIST) for path in python if path not in hidden)
    yield scratch, WRITE
    for pattern in (*_DEVICES, *(_GPU_DEVICES if gpu else ())):
        yield from ((device, WRITE) for device in Path("/dev").glob(pattern))
    if gpu:
        # The driver names its threads here. While it is open, the kernel keeps the folder that the rule is tied to.
        os.open("/proc/self/task", os.O_PATH)
        yield Path("/proc/self/task"), WRITE


def _tools() -> Iterator[Path | str]:
    names = ("cc", "c++", "nvcc", os.environ.get("CC", ""), os.environ.get("CXX", ""))
    compilers = [Path(found) for name in names if (found := shutil.which(name))]
    prefixes = {
        *map(Path, ("/", "/usr", "/usr/local", sys.prefix, sys.base_prefix, os.environ.get("CUDA_HOME", "/"))),
        *(each.parent.parent for compiler in compilers for each in (compiler, compiler.resolve())),
        *Path("/usr/local").glob("cuda*"),
        Path("/usr/local/nvidia"),
    }
    for prefix in prefixes:
        for pattern in _OF_A_PREFIX:
            yield from prefix.glob(pattern)
    for pattern in _OF_ETC:
        yield from Path("/etc").glob(pattern)
    yield from _SYSTEM
    for variable in ("LD_LIBRARY_PATH", "LIBRARY_PATH"):
        yield from filter(os.path.isabs, os.environ.get(variable, "").split(os.pathsep))


def _around(path: Path, hidden: Sequence[Path]) -> Iterator[Path]:
    """Landlock only allows, so a folder with something hidden in it is allowed entry by entry."""
    if path in hidden:
        return
    if not any(each.is_relative_to(path) for each in hidden):
        yield path
    elif os.access(path, os.R_OK):
        for entry in path.iterdir():
            if not entry.is_symlink() and not entry.name.startswith("."):
                yield from _around(entry, hidden)
