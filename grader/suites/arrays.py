"""NumPy's arrays and PyTorch's tensors as bytes, and back. PyTorch is imported only where a tensor arrives."""

import math
import sys
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from grader.limits import MB

if TYPE_CHECKING:
    import torch

MOST_BYTES = 250 * MB
_PLAIN_KINDS = "biufcSUMm"
"""Booleans, numbers, text and times. Any other dtype may hold pointers."""


class TooLarge(Exception):
    def __str__(self) -> str:
        return f"More than {MOST_BYTES // MB} MB would have to cross between the test and the code at once."


class Contents(NamedTuple):
    dtype: str
    shape: tuple[int, ...]
    data: bytes


def require_room(shape: Iterable[int]) -> None:
    """An array with an empty axis takes no bytes, but its sum along that axis does."""
    if math.prod(filter(None, shape)) > MOST_BYTES:
        raise TooLarge


def is_array(value: Any) -> bool:
    return issubclass(type(value), np.ndarray | np.generic) and value.dtype.kind in _PLAIN_KINDS


def is_tensor(value: Any) -> bool:
    """One whose bytes are all there is to it. Any other crosses as an object does."""
    is_one = "torch" in sys.modules and issubclass(type(value), sys.modules["torch"].Tensor)
    return is_one and not (value.is_quantized or value.is_meta)


def is_parameter(value: object) -> bool:
    return is_tensor(value) and isinstance(value, sys.modules["torch"].nn.Parameter)


def of_array(array: Any) -> Contents:
    return Contents(array.dtype.str, array.shape, np.asarray(array).tobytes())


def as_array(contents: Contents) -> Any:
    dtype = np.dtype(contents.dtype)
    if dtype.kind not in _PLAIN_KINDS or (dtype.itemsize and not contents.data and 0 not in contents.shape):
        raise ValueError(dtype)
    if not contents.data:
        # Its size must be 0, or its entries empty strings. NumPy reads neither from a buffer.
        return np.zeros(contents.shape if 0 in contents.shape else (), dtype).reshape(contents.shape)
    return np.frombuffer(contents.data, dtype).reshape(contents.shape).copy()


def refill_array(array: Any, contents: Contents) -> None:
    if array.flags.writeable and (new := as_array(contents)).size == array.size:
        array[...] = new.reshape(array.shape)


def of_tensor(tensor: "torch.Tensor") -> Contents:
    import torch

    name = str(tensor.dtype).removeprefix("torch.")
    if name in ("float32", "float64", "int64") and tensor.layout == torch.strided and not tensor.is_neg():
        # Every message looks at every mirrored tensor, so the usual ones are copied only once.
        return Contents(name, tuple(tensor.shape), torch.Tensor.detach(tensor).numpy().tobytes())
    dense = tensor.detach().to_dense().resolve_conj().resolve_neg()
    flat = torch.empty(dense.numel(), dtype=dense.dtype).copy_(dense.reshape(-1))
    data = flat.view(torch.uint8).numpy().tobytes() if len(flat) else b""
    return Contents(name, tuple(tensor.shape), data)


def tensor_dtype(name: str) -> "torch.dtype":
    import torch

    if not isinstance(dtype := vars(torch).get(name), torch.dtype):
        raise ValueError(name)
    return dtype


def as_tensor(contents: Contents) -> "torch.Tensor":
    import torch

    # Bytes that are taken for a quantised tensor crash PyTorch, since it has no scale for them.
    if contents.dtype.startswith("q"):
        raise ValueError(contents.dtype)
    dtype = tensor_dtype(contents.dtype)
    flat = torch.frombuffer(bytearray(contents.data), dtype=dtype) if contents.data else torch.empty(0, dtype=dtype)
    return flat.reshape(contents.shape).clone()


def with_strides(tensor: "torch.Tensor", strides: list[int]) -> "torch.Tensor":
    """A copy that lies in memory as the original did, so that a test of a transposed input is one."""
    if 0 in strides:
        return tensor
    return tensor.new_empty_strided(tensor.shape, strides).copy_(tensor)


def refill_tensor(tensor: "torch.Tensor", contents: Contents) -> None:
    """Past autograd, which has already seen the change on the other side."""
    if (old := of_tensor(tensor)) == contents:
        return
    if old[:2] == contents[:2] and not tensor.is_sparse and 0 not in tensor.stride():
        tensor.data.copy_(as_tensor(contents))
    else:
        tensor.data = as_tensor(contents)
