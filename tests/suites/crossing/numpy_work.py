import collections
import random
import sys
import warnings

import numpy as np

Pair = collections.namedtuple("Pair", "low high")


def f(value):
    return value


def fresh():
    return [
        *(None, True, 3, 10**5000, -0.5, 2j, "é\ud800", b"\0\xff", range(1, 9, 2), frozenset({1}), {(1, 2): {"a"}}),
        *(np.float32(2), np.dtype("int8"), Pair(1, 2), collections.Counter("aab")),
    ]


def arrays():
    ragged = np.array([[1], [2, 3]], dtype=object)
    return np.zeros((0, 3)), np.array(4), np.array(["a", "bc"]), np.arange(6).reshape(2, 3).T, ragged


def has_torch():
    return "torch" in sys.modules


def halve(array):
    array /= 2


def count_calls(state):
    state["calls"] = state.get("calls", 0) + 1


def checked_root(x):
    if x < 0:
        raise Negative(x)
    return x**0.5


def decode(data):
    return data.decode()


def descend(gradient, x):
    for _ in range(50):
        x = x - gradient(x) / 4
    return x


def draw(rng):
    return rng.integers(1000, size=3)


def total(path):
    return np.loadtxt(path, delimiter=",").sum()


def evens(limit):
    yield from range(0, limit, 2)


class Negative(ValueError):
    pass


class Layer:
    def __init__(self):
        self.params = {"w": np.ones(2)}

    def __call__(self, x):
        return self.params["w"] @ x


class Dual:
    def __init__(self, value, slope=0):
        self.value, self.slope = value, slope

    def __mul__(self, other):
        other = other if isinstance(other, Dual) else Dual(other)
        return Dual(self.value * other.value, self.slope * other.value + self.value * other.slope)

    __rmul__ = __mul__


class Stack:
    def __init__(self, *items):
        self.items, self.is_open = collections.deque(items), False

    def __eq__(self, other):
        return self.items == other.items

    def __hash__(self):
        return hash(tuple(self.items))

    def __lt__(self, other):
        return len(self.items) < len(other.items)

    def __contains__(self, item):
        return item in self.items

    def __repr__(self):
        return f"Stack of {len(self.items)}"

    def __enter__(self):
        self.is_open = True
        return self

    def __exit__(self, *error):
        self.is_open = False
        return True


def noise(count):
    return np.random.randn(count), random.random()


def save(array, path):
    np.save(path, array)
    return path


def greet(name):
    print("Hello,", name)
    warnings.warn("It is late.", RuntimeWarning, stacklevel=1)


def invert(matrix):
    return np.linalg.inv(matrix)


def twice_the_root(x):
    return 2 * checked_root(x)


def grow(settings):
    settings.width *= 2
    return settings


LIMIT = 7
