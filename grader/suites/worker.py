"""The student's process. It does with its objects what a test asks; the judge believes nothing that it says."""

import contextlib
import importlib
import io
import json
import os
import pickle
import sys
import warnings
from collections.abc import Callable
from pathlib import Path
from typing import Any, TextIO

from grader.sandbox.process import Message
from grader.suites import arrays, callbacks, messages, tables
from grader.suites.actions import ACTIONS, Modules
from grader.suites.copies import Encoded
from grader.suites.errors import described, lineage
from grader.suites.figures import Figures
from grader.suites.generators import Following
from grader.suites.sharing import Side

# The fork server imports these once, for all the students.
for _name in os.environ.get("MLGRADER_PRELOADED", "").split():
    with contextlib.suppress(ImportError):
        importlib.import_module(_name)

_MOST_PRINTED = 100_000
_MOST_WARNINGS = 20


class _Unpickler(pickle.Unpickler):
    """Pickles go one way only, from the judge to here."""

    def __init__(self, data: bytes, shared: list[Any]) -> None:
        super().__init__(io.BytesIO(data))
        self._shared = shared

    def persistent_load(self, index: int) -> Any:
        return self._shared[index]


class _Printed:
    """Standard output, with a copy for the test's `capsys`."""

    def __init__(self, stream: TextIO) -> None:
        self.text = ""
        self._stream = stream

    def write(self, text: str) -> int:
        self.text += text[: _MOST_PRINTED - len(self.text)]
        return self._stream.write(text)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)


class _Callback:
    """A function of the test's. It is no class's method, whatever it is stored in."""

    def __init__(self, number: int, call: Callable[..., Any]) -> None:
        self.number, self._call, self.__name__ = number, call, "function"

    def __call__(self, /, *arguments: object, **options: object) -> Any:
        return self._call(self.number, arguments, options)

    def __deepcopy__(self, memo: object) -> "_Callback":
        return self


class _Worker(Side):
    def __init__(self, requests: TextIO, replies: TextIO, file: int) -> None:
        self._workspace = Path.cwd()
        super().__init__(1, self._workspace / "temporary")
        self._requests, self._replies, self._file = requests, replies, file
        self._objects: dict[int, object] = {}
        self._barred: list[str] = []
        self._generators = Following()
        self._modules = modules = Modules()
        self._actions: dict[str, Callable[..., object]] = {**ACTIONS, "bar": self._bar, "load": modules.load}
        self._actions |= {"find": modules.find, "imported": modules.imported, "picture": Figures().picture}
        self._dtype = "float32"
        """The tests' default, which is passed on only when it changes."""
        self._shown: set[str] = set()
        sys.stdout = self._printed = _Printed(sys.stdout)

    def encode_object(self, value: Any) -> Encoded:
        kind: Any = type(value)
        if kind is _Callback:
            return ["function", value.number]
        if (is_class := issubclass(kind, type)) and issubclass(value, Exception):
            return ["exception", lineage(value)]
        if parts := tables.taken_apart(value):
            return ["table", self.encode(parts)]
        self._objects[id(value)] = value
        bases = [[str(each.__module__), each.__name__] for each in (value if is_class else kind).__mro__]
        # Python's own would hold an address, which differs from one grading to the next.
        has_repr = kind.__repr__ is not object.__repr__ and kind.__module__ != "builtins"
        return ["handle", id(value), kind.__name__, bases, is_class, kind.__eq__ is not object.__eq__, has_repr]

    def decode_object(self, encoded: list[Any]) -> Any:
        match encoded:
            case ["handle", number]:
                return self._objects[number]
            case ["named", dotted]:
                return self._modules.find(dotted)
            case ["function", number]:
                return _Callback(number, self._call_back)
            case ["iterator", pull]:
                return callbacks.pulled(self.decode(pull))
            case ["generator", name, place]:
                return self._generators.sources.setdefault(name, pickle.loads(self.fetched(place)))
            case ["pickle", place, shared]:
                return _Unpickler(self.fetched(place), list(map(self.decode, shared))).load()
        raise ValueError(encoded)

    def empty(self, kind: str, details: Encoded) -> Any:
        if kind != "object":
            return super().empty(kind, details)
        own_class = self.decode(details)
        return own_class.__new__(own_class)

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

    def serve(self) -> Any:
        """Answer requests until there comes the reply to a call of a test's function."""
        while line := self._requests.readline():
            request = messages.take(self._file, json.loads(line), self)
            try:
                values = self._taken_in(request)
            except BaseException as error:  # noqa: BLE001  What a test names may be missing, or fail as it is imported.
                print(json.dumps({"unreadable": described(error, self._workspace)}), file=self._replies)
                break
            if request["do"] == "return":
                return values
            self._answer(request["do"], values, has_gradients=request["gradients"])
        os._exit(0)

    def _taken_in(self, request: Message) -> Any:
        if request["dtype"] != self._dtype and "torch" in sys.modules:
            self._dtype = request["dtype"]
            sys.modules["torch"].set_default_dtype(arrays.tensor_dtype(self._dtype))
        self.apply(request["changes"])
        values = self.decode(request["values"])
        self._generators.apply(dict(self.decode(request["generators"])))
        self.folder.names = request["temporary"]
        self.folder.apply(self.decode(request["files"]), is_trusted=True)
        self.forget(request["unused"])
        for number in request["dropped"]:
            del self._objects[number]
        return values

    def _answer(self, action: str, values: tuple[Any, ...], *, has_gradients: bool) -> None:
        with warnings.catch_warnings(record=True) if action == "call" else contextlib.nullcontext([]) as caught:
            try:
                with callbacks.gradient_mode(has_gradients):
                    value, error = self._actions[action](*values), None
            except BaseException as raised:  # noqa: BLE001  Whatever a student's code raises is its result.
                value, error = None, described(raised, self._workspace)
        warned = [self._warning(each) for each in caught[:_MOST_WARNINGS]]
        self._send(value, error=error, barred=self._barred[:1], warnings=warned)

    def _warning(self, caught: warnings.WarningMessage) -> tuple[str, str]:
        text = warnings.formatwarning(caught.message, caught.category, caught.filename, caught.lineno)
        if text not in self._shown:
            self._shown.add(text)
            print(text, end="", file=sys.stderr)
        built_in = next(each.__name__ for each in caught.category.__mro__ if each.__module__ == "builtins")
        return built_in, str(caught.message)

    def _bar(self, patterns: tuple[str, ...]) -> None:
        from grader.kernels import forbidden_ops

        forbidden_ops.bar(patterns, self._barred)

    def _call_back(self, function: int, arguments: tuple[Any, ...], options: dict[str, Any]) -> Any:
        call = (arguments, tuple(options.items()), callbacks.has_gradients())
        self._send(call, function=function, barred=self._barred[:1])
        value, backward, error = self.serve()
        if error:
            raise RuntimeError(error)
        return callbacks.returned(value, backward, arguments)

    def _send(self, value: object, **details: object) -> None:
        printed, self._printed.text = self._printed.text, ""
        try:
            message = {"changes": self.changes(), "value": self.encode(value), "files": self.file_changes()}
            message |= {"drawn": self._generators.advances(), "printed": printed}
            line = messages.put(self._file, message | details, self)
        except Exception as error:  # noqa: BLE001  Such as a tensor with no data, or lists nested without end.
            line = {"unsendable": str(error)[:300]}
        print(json.dumps(line), file=self._replies)


def serve(requests: TextIO, replies: TextIO, file: int) -> None:
    """It has the pipes itself, since a call may call a test's function back before it returns."""
    _Worker(requests, replies, file).serve()
