"""The global random generators, which tests and students' code draw from."""

import contextlib
import hashlib
import random
import sys
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np


def seed_from(*words: str) -> int:
    return int.from_bytes(hashlib.sha256(ascii(words).encode()).digest()[:4], "big")


def seed_all(seed: int) -> None:
    random.seed(seed)
    np.random.seed(seed)
    if torch := sys.modules.get("torch"):
        torch.default_generator.manual_seed(seed)


@contextlib.contextmanager
def on_seeding(note: Callable[[str], None]) -> Iterator[None]:
    """Tell `note` the library whose global generator a test seeds."""

    def seed(library: str, original: Callable[..., Any], /, *arguments: object, **options: object) -> Any:
        note(library)
        return original(*arguments, **options)

    places = [("random", random, "seed"), ("numpy", np.random, "seed")]
    if torch := sys.modules.get("torch"):
        places += [("torch", torch, "manual_seed"), ("torch", torch.random, "manual_seed")]
    with contextlib.ExitStack() as stack:
        for library, module, name in places:
            stack.callback(setattr, module, name, original := getattr(module, name))
            setattr(module, name, partial(seed, library, original))
        yield


@contextlib.contextmanager
def globals_restored() -> Iterator[None]:
    """Tests must not change what a notebook that checks an answer draws next, or what the next tests compute in."""
    torch = sys.modules.get("torch")
    python, numpy, tensors = random.getstate(), np.random.get_state(), torch and torch.get_rng_state()
    dtype, has_gradients = (torch.get_default_dtype(), torch.is_grad_enabled()) if torch else (None, True)
    try:
        yield
    finally:
        if now := sys.modules.get("torch"):
            now.set_default_dtype(dtype or now.float32)
            now.set_grad_enabled(has_gradients)
        random.setstate(python)
        np.random.set_state(numpy)
        if torch:
            torch.set_rng_state(tensors)
