"""What pip installs for a student or an author, on whichever system they have."""

from collections.abc import Sequence
from importlib.metadata import version
from importlib.util import find_spec

from grader.course.suites import package_name

_LINUX = 'sys_platform == "linux"'
_APPLE_SILICON = 'sys_platform == "darwin" and platform_machine == "arm64"'


def requirements(wheel: str, packages: Sequence[str] = (), *, kernels: bool) -> bytes:
    """Windows cannot run code, and Intel Macs have no PyTorch. They get the rest, which checks the written parts.

    `wheel` is a relative path, or the bare name of a file that students get apart from their handouts.
    """
    places, pin = [], ""
    if not wheel.startswith("."):
        # Its version has a local part, which no index may offer. So pip finds this very file or nothing.
        name, release = wheel.split("-")[:2]
        places = [f"# Put {wheel} into this folder, or beside it.", "--find-links .", "--find-links .."]
        wheel, pin = name, f"=={release}"
    with_torch = f"{_LINUX} or ({_APPLE_SILICON})"
    torches = [each for each in packages if package_name(each).startswith("torch")]
    lines = [
        *places,
        wheel + pin,
        *(f"{each} ; {with_torch}" if each in torches else each for each in dict.fromkeys(packages)),
    ]
    if kernels:
        lines.append(f"{wheel}[kernels]{pin} ; {with_torch}")
    if (kernels or "torch" in packages) and find_spec("torch"):
        torch = version("torch").partition("+")[0]
        lines += [
            f"torch=={torch} ; {_LINUX}",
            "# Before macOS 14, only earlier releases have a build.",
            f"torch<={torch} ; {_APPLE_SILICON}",
        ]
    return "".join(f"{line}\n" for line in lines).encode()
