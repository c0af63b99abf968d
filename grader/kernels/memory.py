"""Memory that the judge and the student's process both see: a mapped file, or CUDA's IPC."""

import contextlib
import fcntl
import mmap
import os
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import torch

from grader.kernels import cuda_driver
from grader.kernels.task import Arguments
from grader.sandbox.process import Message

_ALIGNMENT = 4096


@dataclass
class _DeviceBytes:
    __cuda_array_interface__: dict[str, Any]


def export_cuda(address: int, size: int) -> Message:
    """Describe a block of bytes on the GPU to another process. torch's own sharing needs a pickle."""
    base, _ = cuda_driver.allocation_at(address)
    return {"handle": cuda_driver.handle_of(base).hex(), "start": address - base, "size": size}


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
        offset, size = self.size, max(span, 1) * like.element_size()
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
        with cuda_driver.allocated(size) as address:
            yield Region(address, size), export_cuda(address, size)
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
    with cuda_driver.opened(bytes.fromhex(description["handle"])) as base:
        if not 0 <= description["start"] <= cuda_driver.allocation_at(base)[1] - size:
            raise ValueError("a region lies outside its allocation")
        yield Region(base + description["start"], size)
