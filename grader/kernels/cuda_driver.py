"""The few calls of CUDA's driver that PyTorch has no face for.

Only the calls that share memory have run on a GPU. Allocating and reading the compute mode have not.
"""

import contextlib
import ctypes
from collections.abc import Iterator
from functools import cache

import torch

_OUT_OF_MEMORY = 2
_COMPUTE_MODE = 20
_MODES = {2: "prohibited", 3: "exclusive-process"}
_LAZY_PEER_ACCESS = 1


class DriverError(OSError):
    pass


class _IpcHandle(ctypes.Structure):
    _fields_ = (("data", ctypes.c_ubyte * 64),)


@cache
def _driver() -> ctypes.CDLL:
    return ctypes.CDLL("libcuda.so.1")


def _call(function: str, *arguments: object) -> None:
    if status := getattr(_driver(), function)(*arguments):
        kind = MemoryError if status == _OUT_OF_MEMORY else DriverError
        raise kind(f"{function} failed with CUDA status {status}")


def restrictive_mode() -> str:
    """The card's compute mode, if it is one that keeps two processes from using it at once. It needs no context."""
    device, mode = ctypes.c_int(), ctypes.c_int()
    with contextlib.suppress(OSError):
        _call("cuInit", 0)
        _call("cuDeviceGet", ctypes.byref(device), 0)
        _call("cuDeviceGetAttribute", ctypes.byref(mode), _COMPUTE_MODE, device)
    return _MODES.get(mode.value, "")


@contextlib.contextmanager
def allocated(size: int) -> Iterator[int]:
    """The address of a new block. One of PyTorch's cannot be shared if its allocator has expandable segments."""
    torch.cuda.synchronize()  # The driver's calls need a context.
    address = ctypes.c_uint64()
    _call("cuMemAlloc_v2", ctypes.byref(address), ctypes.c_size_t(size))
    try:
        yield address.value
    finally:
        torch.cuda.synchronize()
        _call("cuMemFree_v2", address)


def allocation_at(address: int) -> tuple[int, int]:
    """The start and the size of the block that holds it."""
    base, size = ctypes.c_uint64(), ctypes.c_size_t()
    _call("cuMemGetAddressRange_v2", ctypes.byref(base), ctypes.byref(size), ctypes.c_uint64(address))
    return base.value, size.value


def handle_of(base: int) -> bytes:
    handle = _IpcHandle()
    _call("cuIpcGetMemHandle", ctypes.byref(handle), ctypes.c_uint64(base))
    return bytes(handle)


@contextlib.contextmanager
def opened(handle: bytes) -> Iterator[int]:
    """The address of another process's block."""
    torch.cuda.synchronize()
    base = ctypes.c_uint64()
    _call("cuIpcOpenMemHandle_v2", ctypes.byref(base), _IpcHandle.from_buffer_copy(handle), _LAZY_PEER_ACCESS)
    try:
        yield base.value
    finally:
        torch.cuda.synchronize()
        _call("cuIpcCloseMemHandle", base)
