"""The student's process. It gets inputs and gives outputs; the judge believes nothing else that it says."""

import contextlib
import importlib.util
import inspect
import os
import sys
import traceback
from collections.abc import Callable
from pathlib import Path
from typing import Any

import torch

from grader.kernels import forbidden_ops, interpreter
from grader.kernels.causes import Cause, causes_of, programs_not_found, watch_imports
from grader.kernels.memory import export_cuda, opened_region
from grader.kernels.task import Arguments
from grader.sandbox.process import Message

_LARGE_BLOCK = 32 << 20


class _BadOutput(Exception):
    def __init__(self, message: str, cause: Cause = "output") -> None:
        super().__init__(message)
        self.cause = cause


class _Worker:
    """Each public method answers the request of its name."""

    def __init__(self, shared: int | None) -> None:
        self._shared = shared
        self.barred: list[str] = []
        self.interpreted: list[str] = []
        self.not_found: list[str] = []
        self._file = ""
        self._source = ""
        self._open = contextlib.ExitStack()
        self._outputs: dict[int, torch.Tensor] = {}
        self._pin: torch.Tensor | None = None

    def start(self, region: Message, device: str, triton: str) -> Message:
        torch.set_num_threads(1)
        torch.set_grad_enabled(False)
        self._device = device
        self._region = self._open.enter_context(opened_region({**region, "descriptor": self._shared}))
        forbidden_ops.prepare_compiler()
        if triton == "interpret":
            interpreter.watch_interpreter(self.interpreted)
        elif triton == "compile":
            interpreter.compile_in_place_of_launching()
        return {}

    def load(self, source: str, names: list[str], barred: list[str], arguments: int | None) -> Message:
        """The first of the names that is a function's is the one to call."""
        # The judge writes nothing here: an earlier start may have left a link under this name.
        file = Path(f"{names[0]}.py")
        file.write_text(source, encoding="utf-8")
        self._file, self._source = str(file.resolve()), source
        watch_imports(self._file, self.not_found)
        spec = importlib.util.spec_from_file_location("submission", self._file)
        assert spec and spec.loader
        module = sys.modules["submission"] = importlib.util.module_from_spec(spec)
        reply: Message = {}
        try:
            spec.loader.exec_module(module)
        except BaseException as error:
            if not _function_in(module, names):
                raise
            reply["failure"] = self.failure(error)
        if not (name := _function_in(module, names)):
            return {}
        self._function: Any = getattr(module, name)
        # Only now, since a file may well test itself against the ready-made op.
        forbidden_ops.bar(barred, self.barred)
        return {**reply, "name": name, **_signature_of(self._function, arguments)}

    def call(self, arguments: list[Any], output: Message) -> Message:
        slot = self._region.tensor(output)
        slot.copy_(self._output(self._region.arguments(arguments), slot))
        self._finish()
        return {}

    def prepare(self, calls: list[list[Any]], slots: list[Message], cores: list[int]) -> Message:
        """Compile for the timed shape."""
        os.sched_setaffinity(0, cores)
        self._outputs.clear()
        self._pin = None
        self._calls = [
            (self._region.arguments(call), self._region.tensor(slot)) for call, slot in zip(calls, slots, strict=True)
        ]
        forbidden_ops.forget_compiled()
        for arguments, slot in self._calls[:2]:
            self._output(arguments, slot)
        self._finish()
        return {}

    def open_arena(self, size: int) -> Message:
        """On a GPU, open the memory that outputs will come from to the judge."""
        # PyTorch keeps a freed block and cuts later tensors from it. The pin keeps it from being returned.
        torch.cuda.empty_cache()
        block = torch.empty(size + _LARGE_BLOCK, dtype=torch.uint8, device="cuda")
        self._arena = range(block.data_ptr(), block.data_ptr() + len(block))
        description = export_cuda(block.data_ptr(), len(block))
        del block
        self._pin = torch.empty(_LARGE_BLOCK, dtype=torch.uint8, device="cuda")
        return description

    def run(self) -> Message:
        """Make every timed call, keep the outputs, and say where they lie."""
        places: list[int | None] = []
        if self._device != "cuda":
            # All at once, so that they merge. glibc would not reuse one alone, and new pages are slow to touch.
            self._outputs.clear()
        for call, (arguments, slot) in enumerate(self._calls):
            # A GPU's last outputs are freed one by one, so that it does not wait for that.
            self._outputs.pop(call, None)
            output = self._output(arguments, slot).contiguous()
            if self._device != "cuda":
                places.append(output.data_ptr())
            elif output.data_ptr() in self._arena:
                places.append(output.data_ptr() - self._arena.start)
            else:
                # The judge cannot see it there.
                output = slot.copy_(output)
                places.append(None)
            self._outputs[call] = output
        self._finish()
        return {"places": places}

    def failure(self, error: BaseException) -> Message:
        self.not_found += programs_not_found(error)
        causes = [error.cause] if isinstance(error, _BadOutput) else causes_of(error, self._file, self._source)
        return {"error": _described(error, self._file), "causes": causes}

    def _output(self, arguments: Arguments, like: torch.Tensor) -> torch.Tensor:
        output = self._function(*arguments)
        if type(output) is not torch.Tensor or output.layout != torch.strided:
            holds_values = not isinstance(output, torch.Tensor | str) and hasattr(output, "__len__")
            message = f"It returned a value of type {type(output).__name__}, not a plain torch.Tensor."
            raise _BadOutput(message, "container" if holds_values else "output")
        if output.shape != like.shape:
            raise _BadOutput(f"The output's shape is {list(output.shape)} and should be {list(like.shape)}.")
        for quality in ("dtype", "device"):
            if (found := getattr(output, quality)) != (wanted := getattr(like, quality)):
                raise _BadOutput(f"The output's {quality} is {found} and should be {wanted}.")
        return output

    def _finish(self) -> None:
        if self._device == "cuda":
            torch.cuda.synchronize()


def _described(error: BaseException, file: str) -> str:
    if isinstance(error, _BadOutput):
        return str(error)
    words = "".join(traceback.format_exception_only(error)).strip().replace(file, Path(file).name)
    words = words if len(words) < 1500 else f"{words[:700]}\n…\n{words[-700:]}"
    own = [frame for frame in traceback.extract_tb(error.__traceback__) if frame.filename == file]
    return f"{Path(file).name}, line {own[-1].lineno}, `{own[-1].line}`: {words}" if own else words


def _function_in(module: object, names: list[str]) -> str:
    """A class is none, and nor is a Triton kernel, which is launched on a grid."""
    for name in names:
        found = getattr(module, name, None)
        if callable(found) and not isinstance(found, type) and not type(found).__module__.startswith("triton."):
            return name
    return ""


def _signature_of(function: Any, arguments: int | None) -> Message:
    try:
        signature = inspect.signature(function)
    except (TypeError, ValueError):  # An extension's function may have none.
        return {}
    parameters = [each.replace(annotation=each.empty) for each in signature.parameters.values()]
    named = (each.name for each in parameters if each.kind in (each.POSITIONAL_ONLY, each.POSITIONAL_OR_KEYWORD))
    told: Message = {"signature": str(inspect.Signature(parameters)), "parameters": " ".join(named)}
    try:
        if arguments is not None:
            # A decorator may supply some arguments itself.
            inspect.signature(function, follow_wrapped=False).bind(*range(arguments))
    except (TypeError, ValueError):
        told["takes_the_arguments"] = False
    return told


def answering(shared: int | None = None) -> Callable[[Message], Message]:
    worker = _Worker(shared)

    def answer(request: Message) -> Message:
        worker.barred.clear()
        try:
            reply = getattr(worker, request.pop("do"))(**request)
        except BaseException as error:  # noqa: BLE001  Whatever a student's code raises is its result.
            reply = {**worker.failure(error), "barred": worker.barred[:1]}
        return {**reply, "interpreted": bool(worker.interpreted), "not_found": worker.not_found}

    return answer
