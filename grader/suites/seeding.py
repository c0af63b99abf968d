"""The global random generators, which tests and students' code draw from."""

import contextlib
import hashlib
import random
import sys
from collections.abc import Iterator

import numpy as np


def seed_from(*words: str) -> int:
    return int.from_bytes(hashlib.sha256(ascii(words).encode()).digest()[:4], "big")


def seed_all(seed: int) -> None:
    random.seed(seed)
    np.random.seed(seed)
    if torch := sys.modules.get("torch"):
        torch.default_generator.manual_seed(seed)


@contextlib.contextmanager
def generators_restored() -> Iterator[None]:
    """A check that is called from a notebook must not change what the notebook draws next."""
    torch = sys.modules.get("torch")
    python, numpy, tensors = random.getstate(), np.random.get_state(), torch and torch.get_rng_state()
    try:
        yield
    finally:
        random.setstate(python)
        np.random.set_state(numpy)
        if torch:
            torch.set_rng_state(tensors)
