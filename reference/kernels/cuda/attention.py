"""Flash attention in Triton.

A program owns a block of queries and walks over the keys. For each query it keeps the largest logit so far, the
sum of exponentials and the weighted sum of values, and rescales both sums when the largest logit grows: the
online softmax. So the scores never reach memory. Key blocks wholly in the past need no mask, those wholly in the
future are never visited, and the longest walks are launched first so that the chip drains evenly.
"""

import torch
import triton
import triton.language as tl

LOG2_E = 1.4426950408889634


@triton.jit
def walk(  # type: ignore[no-untyped-def]
    total, mass, top, queries, k, v, rows, start, stop, seq, scale,
    DIM: tl.constexpr, KEYS: tl.constexpr, MASKED: tl.constexpr, CAUSAL: tl.constexpr,
):  # fmt: skip
    for first in range(start, stop, KEYS):
        columns = first + tl.arange(0, KEYS)
        places = columns[:, None] * DIM + tl.arange(0, DIM)[None, :]
        if MASKED:
            keys = tl.load(k + places, mask=columns[:, None] < seq, other=0.0)
            values = tl.load(v + places, mask=columns[:, None] < seq, other=0.0)
        else:
            keys = tl.load(k + places)
            values = tl.load(v + places)
        # Without "ieee", fp32 inputs would be rounded to TF32.
        scores = tl.dot(queries, tl.trans(keys), input_precision="ieee")
        if MASKED:
            seen = columns[None, :] <= rows[:, None] if CAUSAL else columns[None, :] < seq
            scores = tl.where(seen, scores, float("-inf"))
        new_top = tl.maximum(top, tl.max(scores, 1) * scale)
        weights = tl.exp2(scores * scale - new_top[:, None])
        shrink = tl.exp2(top - new_top)
        mass = mass * shrink + tl.sum(weights, 1)
        total = tl.dot(weights.to(values.dtype), values, total * shrink[:, None], input_precision="ieee")
        top = new_top
    return total, mass, top


@triton.jit
def flash(  # type: ignore[no-untyped-def]
    q, k, v, out, seq, scale,
    DIM: tl.constexpr, QUERIES: tl.constexpr, KEYS: tl.constexpr, CAUSAL: tl.constexpr,
):  # fmt: skip
    head = tl.program_id(1).to(tl.int64) * seq * DIM
    first = (tl.num_programs(0) - 1 - tl.program_id(0)) * QUERIES
    rows = first + tl.arange(0, QUERIES)
    places = head + rows[:, None] * DIM + tl.arange(0, DIM)[None, :]
    queries = tl.load(q + places, mask=rows[:, None] < seq, other=0.0)
    total = tl.zeros((QUERIES, DIM), tl.float32)
    mass = tl.zeros((QUERIES,), tl.float32)
    top = tl.full((QUERIES,), float("-inf"), tl.float32)
    edge = first if CAUSAL else seq // KEYS * KEYS
    stop = tl.minimum(first + QUERIES, seq) if CAUSAL else seq
    total, mass, top = walk(
        total, mass, top, queries, k + head, v + head, rows, 0, edge, seq, scale, DIM, KEYS, False, CAUSAL
    )
    total, mass, top = walk(
        total, mass, top, queries, k + head, v + head, rows, edge, stop, seq, scale, DIM, KEYS, True, CAUSAL
    )
    tl.store(out + places, (total / mass[:, None]).to(out.dtype.element_ty), mask=rows[:, None] < seq)


def attention(q: torch.Tensor, k: torch.Tensor, v: torch.Tensor, causal: bool) -> torch.Tensor:
    q, k, v = q.contiguous(), k.contiguous(), v.contiguous()
    out = torch.empty_like(q)
    batch, heads, seq, dim = q.shape
    # fp32 products cannot use the tensor cores, and in large blocks they take long to compile.
    queries, keys, warps, stages = (16, 16, 4, 1) if q.dtype == torch.float32 else (64, 64, 4, 3)
    flash[triton.cdiv(seq, queries), batch * heads](
        q, k, v, out, seq, dim**-0.5 * LOG2_E, dim, queries, keys, causal, num_warps=warps, num_stages=stages
    )
    return out
