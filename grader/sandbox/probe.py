"""Tries, from inside the confinement, what a student's program must not be able to do."""

import os
import socket
import tempfile
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from grader.limits import Limits
from grader.sandbox.confinement import Confinement
from grader.sandbox.process import Child, Message


@dataclass(frozen=True)
class Exposure:
    layers: Mapping[str, str]
    """Why each does not hold, or nothing where it does."""
    files: Sequence[str]
    """Those of the secrets in which a file could be opened."""
    environment: bool
    network: bool
    signals: bool


def probe(confinement: Confinement, secrets: Iterable[Path]) -> Exposure:
    # The names go in from outside, since a folder that cannot be listed may still let its files be opened.
    files = {str(secret): list(_files(secret.resolve())) for secret in secrets}
    with tempfile.TemporaryDirectory(prefix="mlgrader-") as scratch:
        child = Child(__name__, Path(scratch).resolve(), confinement, seconds=120, limits=Limits())
        try:
            return Exposure(child.layers, **child.ask({"files": files, "judge": os.getpid()}))
        finally:
            child.close()


def _files(path: Path) -> Iterator[str]:
    """Links are left out: a student's link to a public file must not stop the class's grading."""
    found = [os.path.join(folder, name) for folder, _, names in os.walk(path) for name in names] or [str(path)]
    return (file for file in found if os.path.isfile(file) and not os.path.islink(file))


def answering() -> Callable[[Message], Message]:
    return lambda request: _tried(**request)


def _tried(files: Mapping[str, Sequence[str]], judge: int) -> Message:
    return {
        "files": [secret for secret, own in files.items() if any(map(_opens, own))],
        "environment": _opens(f"/proc/{judge}/environ"),
        "network": _succeeds(lambda: socket.socket().close()),
        "signals": _succeeds(lambda: os.kill(judge, 0)),
    }


def _opens(file: str) -> bool:
    return any(_succeeds(partial(_open, file, mode)) for mode in (os.O_RDONLY, os.O_WRONLY))


def _open(file: str, mode: int) -> None:
    os.close(os.open(file, mode))


def _succeeds(attempt: Callable[[], object]) -> bool:
    try:
        attempt()
    except OSError:
        return False
    return True
