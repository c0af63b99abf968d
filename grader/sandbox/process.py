"""A child process with a deadline, a scratch folder and capped output, which talks in lines of JSON."""

import contextlib
import json
import os
import select
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from grader.limits import MB, Limits

Message = dict[str, Any]

# What interpreters, compilers and drivers need. The rest of the judge's environment may hold secrets.
_INHERITED = (
    "PATH",
    "PYTHONPATH",
    "LD_LIBRARY_PATH",
    "LIBRARY_PATH",
    "CC",
    "CXX",
    "CUDA_",
    "TRITON_",
    "TORCH_CUDA",
)
_LONGEST_MESSAGE = MB


class Stopped(Exception):
    """The child is gone. The message says why, in words for its author."""


class Child:
    """Runs `python -m module`, whose first two arguments are the descriptors to read and to write."""

    def __init__(
        self,
        module: str,
        scratch: Path,
        *,
        seconds: float,
        limits: Limits,
        environment: Mapping[str, str],
        descriptors: Sequence[int] = (),
    ) -> None:
        self._deadline = time.monotonic() + seconds
        self._limits = limits
        self._output = bytearray()
        self._flooded = False
        self._unread = b""
        requests, self._requests = os.pipe()
        self._replies, replies = os.pipe()
        inherited = {name: value for name, value in os.environ.items() if name.startswith(_INHERITED)}
        # The environment's own `ninja` must be found although nobody activated it.
        path = os.pathsep.join([str(Path(sys.executable).parent), inherited.get("PATH", os.defpath)])
        own = {"PATH": path, "HOME": str(scratch), "TMPDIR": str(scratch), "PYTHONUTF8": "1"}
        self._process = subprocess.Popen(
            [sys.executable, "-u", "-m", module, str(requests), str(replies)],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            cwd=scratch,
            env={**inherited, **own, **environment},
            pass_fds=(requests, replies, *descriptors),
            start_new_session=True,
        )
        os.close(requests)
        os.close(replies)
        os.set_blocking(self._requests, False)
        self._drain = threading.Thread(target=self._capture, daemon=True)
        self._drain.start()

    @property
    def pid(self) -> int:
        return self._process.pid

    @property
    def output(self) -> str:
        return self._output.decode("utf-8", "replace")

    def ask(self, request: Message) -> Message:
        self.send(request)
        return self.receive()

    def send(self, request: Message) -> None:
        data = json.dumps(request).encode() + b"\n"
        while data:
            self._await([], [self._requests])
            try:
                data = data[os.write(self._requests, data) :]
            except BrokenPipeError:
                raise self._ended() from None

    def receive(self) -> Message:
        while b"\n" not in self._unread and len(self._unread) < _LONGEST_MESSAGE:
            self._await([self._replies], [])
            data = os.read(self._replies, _LONGEST_MESSAGE)
            if not data:
                raise self._ended()
            self._unread += data
        line, _, self._unread = self._unread.partition(b"\n")
        with contextlib.suppress(ValueError, RecursionError):
            if isinstance(reply := json.loads(line), dict):
                return reply
        raise Stopped("The program wrote into the grader's channel.")

    def pause(self) -> None:
        """Return once no thread of the child runs."""
        self._signal(signal.SIGSTOP)
        if self._process.poll() is None:
            os.waitid(os.P_PID, self.pid, os.WSTOPPED | os.WEXITED | os.WNOWAIT)

    def resume(self) -> None:
        self._signal(signal.SIGCONT)

    def cpu_seconds(self) -> float:
        """The processor time of the child and of the live processes that it started. Linux only."""
        seconds = 0.0
        for pid in map(int, filter(str.isdigit, os.listdir("/proc"))):
            with contextlib.suppress(OSError):
                if os.getpgid(pid) == self.pid:
                    seconds += time.clock_gettime((~pid << 3) | 2)  # What clock_getcpuclockid(3) computes.
        return seconds

    def close(self) -> None:
        self._signal(signal.SIGKILL)
        self._process.wait()
        self._drain.join(timeout=1)
        os.close(self._requests)
        os.close(self._replies)

    def _await(self, readable: list[int], writable: list[int]) -> None:
        while not any(select.select(readable, writable, [], 0.2)):
            # A process that the child started may hold the pipe open after the child has died.
            if self._process.poll() is not None:
                raise self._ended()
            if time.monotonic() > self._deadline:
                raise TimeoutError

    def _ended(self) -> Stopped:
        with contextlib.suppress(subprocess.TimeoutExpired):
            self._process.wait(timeout=2)
        code = self._process.returncode
        if self._flooded:
            return Stopped(f"The program printed more than {self._limits.file_bytes / MB:g} MB and was stopped.")
        if code is None:
            return Stopped("The program closed the grader's channel.")
        if code < 0:
            return Stopped(f"The program crashed: {signal.strsignal(-code)}.")
        return Stopped(f"The program exited, with status {code}, before it returned a result.")

    def _signal(self, number: int) -> None:
        with contextlib.suppress(ProcessLookupError, PermissionError):
            os.killpg(self.pid, number)

    def _capture(self) -> None:
        assert self._process.stdout
        printed = 0
        with self._process.stdout as stream:
            while data := os.read(stream.fileno(), 1 << 16):
                self._output += data[: self._limits.output_bytes - len(self._output)]
                printed += len(data)
                if printed > self._limits.file_bytes:
                    self._flooded = True
                    self._signal(signal.SIGKILL)
                    return
