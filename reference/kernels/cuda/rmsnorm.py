"""RMSNorm in one Triton kernel. A program holds a row in registers, so memory is read once and written once."""

import torch
import triton
import triton.language as tl


@triton.jit
def normalise(x, weight, out, d, eps, BLOCK: tl.constexpr):  # type: ignore[no-untyped-def]
    start = tl.program_id(0).to(tl.int64) * d
    columns = tl.arange(0, BLOCK)
    inside = columns < d
    row = tl.load(x + start + columns, mask=inside, other=0.0).to(tl.float32)
    scale = tl.rsqrt(tl.sum(row * row) / d + eps)
    gains = tl.load(weight + columns, mask=inside).to(tl.float32)
    tl.store(out + start + columns, (row * scale * gains).to(out.dtype.element_ty), mask=inside)


def rmsnorm(x: torch.Tensor, weight: torch.Tensor, eps: float) -> torch.Tensor:
    x = x.contiguous()
    out = torch.empty_like(x)
    d = x.shape[-1]
    block = triton.next_power_of_2(d)
    # Sixteen elements a thread: two 16-byte loads in flight, and few enough registers to fill the chip.
    warps = min(max(block // 512, 1), 16)
    normalise[(x.numel() // d,)](x, weight.contiguous(), out, d, eps, BLOCK=block, num_warps=warps)
    return out
