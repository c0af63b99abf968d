"""Blocked attention on one CPU core, from PyTorch's matrix product alone.

Queries go a block at a time. The block's scores fit in the cache, so the softmax never waits for memory, and a
causal block stops at its last query, which skips nearly half of the work. One buffer holds every
block's scores in turn, and the softmax overwrites them.
"""

import torch

BLOCK = 96


def attention(q: torch.Tensor, k: torch.Tensor, v: torch.Tensor, causal: bool) -> torch.Tensor:
    seq, dim = q.shape[-2:]
    queries, keys, values = (tensor.float().reshape(-1, seq, dim) for tensor in (q, k, v))
    out = torch.empty(queries.shape)
    future = torch.full((BLOCK, BLOCK), -torch.inf).triu(1)
    space = torch.empty(BLOCK * seq)
    for query, key, value, result in zip(queries, keys, values, out, strict=True):
        query = query * dim**-0.5
        for start in range(0, seq, BLOCK):
            stop = min(start + BLOCK, seq)
            rows, seen = stop - start, stop if causal else seq
            scores = torch.mm(query[start:stop], key[:seen].T, out=space[: rows * seen].view(rows, seen))
            if causal:
                scores[:, start:].add_(future[:rows, :rows])
            torch.softmax(scores, -1, out=scores)
            torch.mm(scores, value[:seen], out=result[start:stop])
    return out.view(q.shape).to(q.dtype)
