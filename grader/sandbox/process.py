"""A confined child process with a deadline, a scratch folder and capped output, which talks in lines of JSON."""

import contextlib
import json
import os
import select
import signal
import threading
import time
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

from grader.limits import MB, Limits
from grader.sandbox.confinement import Confinement
from grader.sandbox.forking import server_for

Message = dict[str, Any]

_LONGEST_MESSAGE = MB
_SECONDS_TO_START = 120


class Stopped(Exception):
    """The child is gone. The message says why, in words for its author."""


class Child:
    """Each request is answered by what the module's `answering(*descriptors)` returns, or by its `serve`.

    `before_import` and `environment` are environment variables. The former need a server of their own.
    """

    def __init__(
        self,
        module: str,
        scratch: Path,
        confinement: Confinement,
        *,
        seconds: float,
        limits: Limits,
        before_import: Mapping[str, str] | None = None,
        environment: Mapping[str, str] | None = None,
        descriptors: Sequence[int] = (),
    ) -> None:
        self._limits = limits
        self._output = bytearray()
        self._flooded = False
        self._unread = b""
        self._server = server_for(module, before_import or {})
        requests, self._requests = os.pipe()
        self._replies, replies = os.pipe()
        captured, output = os.pipe()
        self.pid, _ = self._server.ask("fork", [output, requests, replies, *descriptors])
        for descriptor in (output, requests, replies):
            os.close(descriptor)
        os.set_blocking(self._requests, False)
        self._drain = threading.Thread(target=self._capture, args=[captured], daemon=True)
        self._drain.start()
        self._memory: int | None = None
        # Now, since in a default container not even root may open it once the child has changed its user.
        with contextlib.suppress(OSError):
            self._memory = os.open(f"/proc/{self.pid}/mem", os.O_RDONLY)
        self._deadline = time.monotonic() + _SECONDS_TO_START
        try:
            start = {"scratch": str(scratch), "confinement": asdict(confinement), "environment": environment or {}}
            self.layers: Mapping[str, str] = self.ask(start)
        except (Stopped, TimeoutError) as error:
            self.close()
            raise RuntimeError(f"A confined process did not start: {error}\n{self.output}") from error
        self.allow(seconds)

    def allow(self, seconds: float) -> None:
        """Set the deadline anew."""
        self._deadline = time.monotonic() + seconds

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
        self._server.ask("stopped")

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

    @property
    def can_be_read(self) -> bool:
        return self._memory is not None

    def read_into(self, buffer: memoryview, address: int) -> None:
        assert self._memory is not None
        os.preadv(self._memory, [buffer], address)

    def close(self) -> None:
        for descriptor in filter(None, (self._requests, self._replies, self._memory)):
            os.close(descriptor)
        self._server.release()
        self._drain.join(timeout=1)

    def _exit_code(self) -> int | None:
        return self._server.ask("poll")[1]

    def _await(self, readable: list[int], writable: list[int]) -> None:
        if time.monotonic() > self._deadline:
            raise TimeoutError
        while not any(select.select(readable, writable, [], 0.2)):
            # A process that the child started may hold the pipe open after the child has died.
            if self._exit_code() is not None:
                raise self._ended()
            if time.monotonic() > self._deadline:
                raise TimeoutError

    def _ended(self) -> Stopped:
        patience = time.monotonic() + 2
        while (code := self._exit_code()) is None and time.monotonic() < patience:
            time.sleep(0.01)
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

    def _capture(self, descriptor: int) -> None:
        printed = 0
        with open(descriptor, "rb", buffering=0) as stream:
            while data := stream.read(1 << 16):
                self._output += data[: self._limits.output_bytes - len(self._output)]
                printed += len(data)
                if printed > self._limits.file_bytes:
                    self._flooded = True
                    self._signal(signal.SIGKILL)
                    return
