"""A process that imports a module once, and forks a confined child for it whenever the judge asks.

It never holds a key or a student's data, runs no threaded op and does not touch CUDA, so that a fork is sound.
When the judge goes, however it goes, the server kills the child that is left.
"""

import contextlib
import gc
import importlib
import json
import os
import signal
import socket
import sys
import traceback
from collections.abc import Sequence
from pathlib import Path
from typing import NoReturn

from grader.sandbox import libc
from grader.sandbox.confinement import Confinement, confine

_MOST_DESCRIPTORS = 8


def _serve(module: str, judge: socket.socket) -> None:
    child = 0
    status: int | None = None
    try:
        while True:
            request, descriptors, _, _ = socket.recv_fds(judge, 16, _MOST_DESCRIPTORS)
            match request:
                case b"":
                    return
                case b"fork":
                    child, status = os.fork(), None
                    if not child:
                        judge.close()
                        _run(module, descriptors)
                    for descriptor in descriptors:
                        os.close(descriptor)
                case b"stopped" if status is None:
                    os.waitid(os.P_PID, child, os.WSTOPPED | os.WEXITED | os.WNOWAIT)
                case b"poll" if status is None:
                    ended, code = os.waitpid(child, os.WNOHANG)
                    status = os.waitstatus_to_exitcode(code) if ended else None
                case b"end":
                    _end(child)
                    child = 0
            judge.sendall(json.dumps([child, status]).encode())
    finally:
        if child:
            _end(child)


def _end(group: int) -> None:
    with contextlib.suppress(ProcessLookupError, PermissionError):
        os.killpg(group, signal.SIGKILL)
    with contextlib.suppress(ChildProcessError):
        while True:
            os.waitpid(-group, 0)


def _run(module: str, descriptors: Sequence[int]) -> NoReturn:
    output, reading, writing, *others = descriptors
    try:
        os.setsid()
        os.dup2(output, 1)
        os.dup2(output, 2)
        requests, replies = os.fdopen(reading), os.fdopen(writing, "w", buffering=1)
        settings = json.loads(requests.readline())
        os.environ.update(settings["environment"])
        layers = confine(Confinement(**settings["confinement"]), Path(settings["scratch"]))
        worker = importlib.import_module(module)
        answer = None if hasattr(worker, "serve") else worker.answering(*others)
        print(json.dumps(layers), file=replies)
        if answer is None:
            worker.serve(requests, replies, *others)
        else:
            for line in requests:
                print(json.dumps(answer(json.loads(line))), file=replies)
    except BaseException:  # noqa: BLE001  A fork must never return into the server's loop.
        traceback.print_exc()
    finally:
        os._exit(1)


def main() -> None:
    module, judge = sys.argv[1], socket.socket(fileno=int(sys.argv[2]))
    del sys.argv[1:], sys.path[0]
    # Elsewhere a fork is not safe once the system's frameworks are loaded, so each child imports for itself.
    if sys.platform == "linux":
        with contextlib.suppress(OSError):
            libc.adopt_orphans()
        importlib.import_module(module)
        gc.freeze()
    with contextlib.suppress(ConnectionError):
        _serve(module, judge)
    os._exit(0)


if __name__ == "__main__":
    main()
