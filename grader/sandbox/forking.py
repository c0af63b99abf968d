"""The judge's end of the fork servers. Each serves one child at a time and is kept for the next."""

import atexit
import contextlib
import json
import os
import site
import socket
import subprocess
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path

# What interpreters, compilers and drivers need. The rest of the judge's environment may hold secrets.
_INHERITED = (
    *("PATH", "LD_LIBRARY_PATH", "LIBRARY_PATH", "CC", "CXX", "CUDA_HOME", "CUDA_PATH", "CUDA_DEVICE_ORDER"),
    *("CUDA_VISIBLE_DEVICES", "TORCH_CUDA_ARCH_LIST", "TRITON_PTXAS_PATH", "TRITON_LIBCUDA_PATH"),
)
_idle: dict[str, list["Server"]] = {}


class Server:
    def __init__(self, module: str, environment: Mapping[str, str], kind: str) -> None:
        self._kind = kind
        self._socket, theirs = socket.socketpair()
        with theirs:
            self._process = subprocess.Popen(
                [sys.executable, "-u", "-m", "grader.sandbox.server", module, str(theirs.fileno())],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                cwd="/",
                env=environment,
                pass_fds=[theirs.fileno()],
                start_new_session=True,
            )

    @property
    def is_alive(self) -> bool:
        return self._process.poll() is None

    def ask(self, request: str, descriptors: Sequence[int] = ()) -> tuple[int, int | None]:
        """The child's id, and its exit code if that is known."""
        try:
            socket.send_fds(self._socket, [request.encode()], descriptors)
            if not (reply := self._socket.recv(64)):
                raise RuntimeError("The fork server has died.")
        except BaseException:
            # After Ctrl-C the reply would be taken for the next request's.
            self.close()
            raise
        child, status = json.loads(reply)
        return child, status

    def release(self) -> None:
        """Return once the child and all that it started are gone."""
        if self._socket.fileno() >= 0:
            self.ask("end")
            _idle.setdefault(self._kind, []).append(self)

    def close(self) -> None:
        self._socket.close()
        with contextlib.suppress(subprocess.TimeoutExpired):
            self._process.wait(timeout=2)


def server_for(module: str, settings: Mapping[str, str]) -> Server:
    """`settings` are the environment variables that must be there before the module is imported."""
    environment = {name: os.environ[name] for name in _INHERITED if name in os.environ}
    extra = filter(None, os.environ.get("PYTHONPATH", "").split(os.pathsep))
    environment |= {
        # The environment's own `ninja` must be found although nobody activated it.
        "PATH": os.pathsep.join([str(Path(sys.executable).parent), environment.get("PATH", os.defpath)]),
        "PYTHONPATH": os.pathsep.join(map(os.path.abspath, extra)),
        "PYTHONUSERBASE": site.getuserbase(),
        "PYTHONUTF8": "1",
        **settings,
    }
    kind = repr((module, sys.executable, environment))
    with contextlib.suppress(LookupError):
        while not (server := _idle[kind].pop()).is_alive:
            server.close()
        return server
    return Server(module, environment, kind)


@atexit.register
def _close_idle() -> None:
    for servers in _idle.values():
        while servers:
            servers.pop().close()
