"""Random generators that a test and a program draw from in turn, as they would in one process.

The test's state goes to the program. Back comes only how much the program drew, so it cannot choose a test's inputs.
"""

import pickle
import random
import sys
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

_MOST_GENERATORS = 16
_SEARCHED_WORDS = (1 << 10, 1 << 16, 1 << 20, 1 << 23)
_WORDS_TO_RECOGNISE = 4
_LARGEST_NORMAL = 10


class _Stream(NamedTuple):
    state: Callable[[], Any]
    restore: Callable[[Any], object]
    words: Callable[[int], bytes]
    """Draw so many of its smallest steps."""


def global_generator(library: str) -> Any:
    if library == "torch":
        import torch

        return torch.default_generator
    return vars(random)["_inst"] if library == "random" else vars(np.random.mtrand)["_rand"]


def is_generator(value: object) -> bool:
    torch = sys.modules.get("torch")
    return type(value) in (random.Random, np.random.RandomState, np.random.Generator, torch and torch.Generator)


def _stream(source: Any) -> _Stream:
    if isinstance(source, random.Random):
        return _Stream(source.getstate, source.setstate, lambda count: source.randbytes(4 * count))
    if isinstance(source, np.random.RandomState):
        return _Stream(source.get_state, source.set_state, lambda count: source.bytes(4 * count) if count else b"")
    if isinstance(source, np.random.Generator):
        bits = source.bit_generator
        return _Stream(
            lambda: bits.state,
            lambda state: setattr(bits, "state", state),
            lambda count: bits.random_raw(count).tobytes(),
        )
    torch = sys.modules["torch"]
    return _Stream(
        lambda: source.get_state().numpy(),
        lambda state: source.set_state(torch.tensor(state)),
        lambda count: torch.empty(count, dtype=torch.int32, device="cpu").random_(generator=source).numpy().tobytes(),
    )


def _state_of(source: Any) -> bytes:
    return pickle.dumps(_stream(source).state())


class Leading:
    """The test's generators that the program has too. A global one is known by its library, any other by its id."""

    def __init__(self) -> None:
        self._sources: dict[str, Any] = {}
        self._agreed: dict[str, bytes] = {}

    def share(self, name: str, source: Any) -> None:
        if self._sources.pop(name, None) is not source:
            self._agreed.pop(name, None)
        self._sources = dict([*self._sources.items(), (name, source)][-_MOST_GENERATORS:])

    def share_global(self, library: str) -> None:
        self._agreed.pop(library, None)
        self.share(library, global_generator(library))

    def changes(self) -> dict[str, bytes | None]:
        """All of them, each with its state if that is new."""
        before, self._agreed = self._agreed, {name: _state_of(each) for name, each in self._sources.items()}
        return {name: None if state == before.get(name) else state for name, state in self._agreed.items()}

    def advance(self, name: str, words: int, spare_normal: float | None) -> None:
        if not 0 <= words <= _SEARCHED_WORDS[-1] or not abs(spare_normal or 0) < _LARGEST_NORMAL:
            raise ValueError(name)
        _stream(source := self._sources[name]).words(words)
        if isinstance(source, np.random.RandomState):
            state: Any = source.get_state()
            source.set_state((state[0], state[1], state[2], spare_normal is not None, spare_normal or 0))
        self._agreed[name] = _state_of(source)


class Following:
    """The program's side of them."""

    def __init__(self) -> None:
        self.sources: dict[str, Any] = {}
        self._agreed: dict[str, bytes] = {}

    def apply(self, states: dict[str, bytes | None]) -> None:
        self.sources = {name: each for name, each in self.sources.items() if name in states}
        self._agreed = {name: each for name, each in self._agreed.items() if name in states}
        for name, state in states.items():
            if state is not None:
                source = self.sources[name] = self.sources.get(name) or global_generator(name)
                _stream(source).restore(pickle.loads(state))
                self._agreed[name] = _state_of(source)

    def advances(self) -> dict[str, tuple[int, float | None]]:
        found = {}
        for name, before in list(self._agreed.items()):
            if (now := _state_of(source := self.sources[name])) == before:
                continue
            if (words := _words_between(source, before, now)) is None:
                # The program has seeded it anew, and goes its own way until the test draws or seeds again.
                del self._agreed[name]
                continue
            self._agreed[name] = now
            # NumPy's legacy generator makes normals in pairs, and keeps the second.
            state: Any = source.get_state() if isinstance(source, np.random.RandomState) else (False, None)
            found[name] = (words, state[-1] if state[-2] else None)
        return found


def _words_between(source: Any, before: bytes, now: bytes) -> int | None:
    """By looking for what it will draw next in what it would have drawn before."""
    stream = _stream(source)
    upcoming = stream.words(_WORDS_TO_RECOGNISE)
    for count in _SEARCHED_WORDS:
        stream.restore(pickle.loads(before))
        if (place := stream.words(count).find(upcoming)) >= 0:
            break
    stream.restore(pickle.loads(now))
    return None if place < 0 else place * _WORDS_TO_RECOGNISE // len(upcoming)
