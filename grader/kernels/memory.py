"""Memory that the judge and the student's process both see: a mapped file, or CUDA's IPC."""

import contextlib
import ctypes
import fcntl
import mmap
import os
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import Any

import torch

from grader.kernels.task import Arguments
from grader.sandbox.process import Message

_ALIGNMENT = 4096


class _IpcHandle(ctypes.Structure):
    _fields_ = (("data", ctypes.c_ubyte * 64),)


@dataclass
class _DeviceBytes:
    __cuda_array_interface__: dict[str, Any]


@cache
def _driver() -> ctypes.CDLL:
    return ctypes.CDLL("libcuda.so.1")


def _call(function: str, *arguments: object) -> None:
    if status := getattr(_driver(), function)(*arguments):
        raise OSError(f"{function} failed with CUDA status {status}")


def _allocation(address: int) -> tuple[int, int]:
    base, size = ctypes.c_uint64(), ctypes.c_size_t()
    _call("cuMemGetAddressRange_v2", ctypes.byref(base), ctypes.byref(size), ctypes.c_uint64(address))
    return base.value, size.value


def export_cuda(block: torch.Tensor) -> Message:
    """Describe a block of bytes on the GPU to another process. torch's own sharing needs a pickle."""
    base, _ = _allocation(block.data_ptr())
    handle = _IpcHandle()
    _call("cuIpcGetMemHandle", ctypes.byref(handle), ctypes.c_uint64(base))
    return {"handle": bytes(handle).hex(), "start": block.data_ptr() - base, "size": block.numel()}


class Region:
    """Bytes from which tensors are cut. Each has a storage of its own, as a caller's tensors would."""

    def __init__(self, place: mmap.mmap | int, size: int) -> None:
        self._place = place
        self.size = size

    def tensor(self, layout: Message) -> torch.Tensor:
        dtype: torch.dtype = getattr(torch, layout["dtype"])
        offset, size = layout["offset"], layout["bytes"]
        if not 0 <= offset <= self.size - size or offset % dtype.itemsize:
            raise ValueError("a tensor lies outside the shared memory")
        if isinstance(self._place, int):
            address = (self._place + offset, False)
            interface = {"shape": (size,), "typestr": "|u1", "data": address, "version": 2}
            raw = torch.as_tensor(_DeviceBytes(interface), device="cuda")
        else:
            raw = torch.frombuffer(self._place, dtype=torch.uint8, count=size, offset=offset)
        empty = torch.empty(0, dtype=dtype, device=raw.device)
        return empty.set_(raw.untyped_storage(), 0, layout["shape"], layout["strides"])

    def whole(self) -> torch.Tensor:
        return self.tensor(Planner().place(torch.empty(self.size, dtype=torch.uint8, device="meta")))

    def arguments(self, layouts: list[Any]) -> Arguments:
        return tuple(self.tensor(value) if isinstance(value, dict) else value for value in layouts)


class Planner:
    """Gives tensors their places in a region, one after another."""

    def __init__(self) -> None:
        self.size = 0

    def place(self, like: torch.Tensor) -> Message:
        span = 1 + sum((length - 1) * step for length, step in zip(like.shape, like.stride(), strict=True))
        offset, size = self.size, span * like.element_size()
        self.size += size + -size % _ALIGNMENT
        dtype = str(like.dtype).removeprefix("torch.")
        return {
            "offset": offset,
            "bytes": size,
            "shape": like.shape,
            "strides": like.stride(),
            "dtype": dtype,
        }

    def place_all(self, arguments: Arguments) -> list[Any]:
        return [self.place(value) if isinstance(value, torch.Tensor) else value for value in arguments]


@contextlib.contextmanager
def owned_region(size: int, device: str) -> Iterator[tuple[Region, Message]]:
    """A new region, and what another process needs to open it."""
    if device == "cuda":
        block = torch.empty(size, dtype=torch.uint8, device="cuda")
        yield Region(block.data_ptr(), size), export_cuda(block)
    elif sys.platform == "linux":
        with open(os.memfd_create("tensors", os.MFD_ALLOW_SEALING), "r+b") as file:
            file.truncate(size)
            # If the student's process could shorten the file, the judge's next access would be a bus error.
            fcntl.fcntl(file, fcntl.F_ADD_SEALS, fcntl.F_SEAL_SHRINK)
            yield Region(mmap.mmap(file.fileno(), size), size), {"descriptor": file.fileno(), "size": size}
    else:
        with tempfile.TemporaryFile() as file:
            file.truncate(size)
            yield Region(mmap.mmap(file.fileno(), size), size), {"descriptor": file.fileno(), "size": size}


@contextlib.contextmanager
def opened_region(description: Message) -> Iterator[Region]:
    size = description["size"]
    if "handle" not in description:
        yield Region(mmap.mmap(description["descriptor"], size), size)
        return
    torch.cuda.synchronize()  # The driver's calls need a context.
    handle = _IpcHandle.from_buffer_copy(bytes.fromhex(description["handle"]))
    base = ctypes.c_uint64()
    _call("cuIpcOpenMemHandle_v2", ctypes.byref(base), handle, 1)
    try:
        if not 0 <= description["start"] <= _allocation(base.value)[1] - size:
            raise ValueError("a region lies outside its allocation")
        yield Region(base.value + description["start"], size)
    finally:
        torch.cuda.synchronize()
        _call("cuIpcCloseMemHandle", base)
