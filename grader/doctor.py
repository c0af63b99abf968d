"""What this machine can do for grading code."""

import platform
import re
import subprocess
import sys
from collections.abc import Iterator
from importlib.metadata import PackageNotFoundError, version
from importlib.util import find_spec

from grader.course.loading import builtin_course
from grader.kernels.tools import find_program
from grader.sandbox.system import NEEDS_WSL, can_run_code

_LAYERS = {
    "limits": "limits on memory, files and threads",
    "landlock": "Landlock, for files",
    "seccomp": "seccomp, for sockets and signals",
    "user": "an unprivileged user",
}
_EXTRAS = {"torch": "kernels", "triton": "gpu", "distributed": "cluster"}


def diagnosis() -> Iterator[str]:
    yield f"mlgrader {version('mlgrader')}, Python {platform.python_version()}, {platform.platform(terse=True)}"
    if not can_run_code():
        yield f"Written answers can be graded here. {NEEDS_WSL}"
        return
    for title, lines in (
        ("Confinement", _confinement()),
        ("Packages", _packages()),
        ("Devices", _devices()),
        ("Compilers", _compilers()),
    ):
        yield f"\n{title}"
        yield from (f"  {line}" for line in lines)


def _confinement() -> Iterator[str]:
    from grader.sandbox.probe import probe
    from grader.sandbox.secrets import Secrets

    secrets = Secrets((builtin_course() / "reference",), (builtin_course(),))
    exposure = probe(secrets.confinement, secrets.probed)
    for layer, words in _LAYERS.items():
        yield f"{words}: {f'no ({fault})' if (fault := exposure.layers[layer]) else 'yes'}"
    yield "Tried from inside, a program"
    for can, words in (
        (bool(exposure.files), "read the built-in keys"),
        (exposure.environment, "read the grader's environment variables"),
        (exposure.network, "open a network socket"),
        (exposure.signals, "signal the grader"),
    ):
        yield f"  {'CAN' if can else 'cannot'} {words}"


def _packages() -> Iterator[str]:
    for package, extra in _EXTRAS.items():
        try:
            yield f"{package} {version(package)}"
        except PackageNotFoundError:
            yield f"{package}: not installed (the extra `{extra}`)"


def _devices() -> Iterator[str]:
    if find_spec("torch") is None:
        yield "unknown without torch"
        return
    import torch

    from grader.kernels.examine import device_name
    from grader.kernels.trial import obstacle_on
    from grader.sandbox.confinement import Confinement

    for device in ("cpu", "cuda"):
        if device == "cuda" and not torch.cuda.is_available():
            yield "cuda: none that this torch can use"
            continue
        yield f"{device}: {device_name(device)}"
        timed = sys.platform == "linux"
        obstacle = obstacle_on(device, Confinement(), timed=timed)
        yield f"  a trial kernel {f'FAILED. {obstacle}' if obstacle else 'was checked' + ' and timed' * timed}"


def _compilers() -> Iterator[str]:
    for name in ("c++", "ninja", "nvcc"):
        if not (found := find_program(name)):
            yield f"{name}: not found"
            continue
        lines = subprocess.run([found, "--version"], capture_output=True, text=True, check=False).stdout.splitlines()
        yield f"{name}: {next((line for line in lines if re.search(r'[0-9][.][0-9]', line)), found)}"
