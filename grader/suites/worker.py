"""The student's process. It does with its objects what a test asks; the judge believes nothing that it says."""

import contextlib
import importlib
import inspect
import io
import json
import operator
import os
import pickle
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any, TextIO

import numpy as np

from grader.sandbox.process import Message
from grader.suites import arrays, messages
from grader.suites.errors import described
from grader.suites.seeding import seed_all
from grader.suites.sharing import Encoded, Side

# The fork server imports these once, for all the students.
for _name in os.environ.get("MLGRADER_PRELOADED", "").split():
    with contextlib.suppress(ImportError):
        importlib.import_module(_name)

_PICTURE_DPI = 100


def _load(module: str, folders: tuple[str, ...]) -> object:
    os.chdir(folders[0])
    sys.path[:0] = folders
    sys.dont_write_bytecode = True
    return importlib.import_module(module)


def _call(function: Any, arguments: tuple[Any, ...], options: tuple[tuple[str, Any], ...]) -> object:
    try:
        return function(*arguments, **dict(options))
    except TypeError as error:
        # With no frame below this one, the call itself did not fit.
        if error.__traceback__ and not error.__traceback__.tb_next:
            with contextlib.suppress(TypeError, ValueError):
                error.args = (f"{error}. Yours takes {inspect.signature(function)}.",)
        raise


def _picture(drawn: Any) -> bytes:
    from matplotlib import pyplot

    if drawn is None and not pyplot.get_fignums():
        raise ValueError("No figure was drawn.")
    figure, png = getattr(drawn, "figure", drawn) or pyplot.gcf(), io.BytesIO()
    figure.savefig(png, format="png", dpi=_PICTURE_DPI, bbox_inches="tight")
    pyplot.close(figure)
    return png.getvalue()


_ACTIONS: dict[str, Callable[..., object]] = {
    "load": _load,
    "seed": seed_all,
    "call": _call,
    "picture": _picture,
    "array": np.asarray,
    **{each.__name__: each for each in (getattr, setattr, delattr, len, iter, next, bool, int, float, str, dir)},
    "operator": lambda name, *operands: getattr(operator, name)(*operands),
}


class _Unpickler(pickle.Unpickler):
    """Pickles go one way only, from the judge to here."""

    def __init__(self, data: bytes, shared: list[Any]) -> None:
        super().__init__(io.BytesIO(data))
        self._shared = shared

    def persistent_load(self, index: int) -> Any:
        return self._shared[index]


class _Worker(Side):
    def __init__(self, requests: TextIO, replies: TextIO, file: int) -> None:
        super().__init__(first_number=1)
        self._requests, self._replies, self._file = requests, replies, file
        self._workspace = Path.cwd()
        self._objects: dict[int, object] = {}
        self._barred: list[str] = []

    def encode_object(self, value: object) -> Encoded:
        self._objects[id(value)] = value
        bases = [[each.__module__, each.__name__] for each in type(value).__mro__]
        return ["handle", id(value), bases]

    def decode_object(self, encoded: list[Any]) -> Any:
        match encoded:
            case ["handle", number]:
                return self._objects[number]
            case ["function", number]:
                return lambda *arguments, **options: self._call_back(number, arguments, options)
            case ["pickle", place, shared]:
                return _Unpickler(self.fetched(place), list(map(self.decode, shared))).load()
        raise ValueError(encoded)

    def origin_of(self, tensor: Any) -> Encoded:
        if tensor.grad_fn is None:
            return arrays.is_parameter(tensor)
        from grader.suites.gradients import backward_of, leaves_of

        leaves = leaves_of(tensor)
        return self.encode((leaves, backward_of(tensor, leaves)))

    def with_origin(self, tensor: Any, origin: Encoded) -> Any:
        is_parameter, strides = origin
        tensor = arrays.with_strides(tensor, strides) if strides else tensor
        return sys.modules["torch"].nn.Parameter(tensor, requires_grad=False) if is_parameter else tensor

    def serve(self) -> Message:
        """Answer requests until there comes the reply to a call of a test's function."""
        while line := self._requests.readline():
            request = messages.take(self._file, json.loads(line), self)
            self.apply(request["changes"])
            values = self.decode(request["values"])
            self.forget(request["unused"])
            for number in request["dropped"]:
                del self._objects[number]
            if request["do"] == "return":
                return {**request, "values": values}
            self._answer(request["do"], values, has_gradients=request["gradients"])
        os._exit(0)

    def _answer(self, action: str, values: tuple[Any, ...], *, has_gradients: bool) -> None:
        torch = sys.modules.get("torch")
        self._barred.clear()
        try:
            with torch.set_grad_enabled(has_gradients) if torch else contextlib.nullcontext():
                value, error = (self._bar if action == "bar" else _ACTIONS[action])(*values), None
        except BaseException as raised:  # noqa: BLE001  Whatever a student's code raises is its result.
            value, error = None, described(raised, self._workspace)
        self._send(value, error=error, barred=self._barred[:1])

    def _bar(self, patterns: tuple[str, ...]) -> None:
        from grader.kernels import forbidden_ops

        forbidden_ops.bar(patterns, self._barred)

    def _call_back(self, function: int, arguments: tuple[Any, ...], options: dict[str, Any]) -> Any:
        self._send((arguments, tuple(options.items())), function=function)
        value, error = self.serve()["values"]
        if error:
            raise RuntimeError(error)
        return value

    def _send(self, value: object, **details: object) -> None:
        try:
            message = {"changes": self.changes(), "value": self.encode(value), **details}
            line = messages.put(self._file, message, self)
        except Exception as error:  # noqa: BLE001  Such as a tensor with no data, or lists nested without end.
            line = {"unsendable": str(error)[:300]}
        print(json.dumps(line), file=self._replies)


def serve(requests: TextIO, replies: TextIO, file: int) -> None:
    """It has the pipes itself, since a call may call a test's function back before it returns."""
    _Worker(requests, replies, file).serve()
