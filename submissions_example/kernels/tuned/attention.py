"""Queries in chunks. A causal chunk looks only at the keys up to its end."""

import torch


def attention(q, k, v, causal):
    shape, (seq, dim) = q.shape, q.shape[-2:]
    q, k, v = (t.reshape(-1, seq, dim) for t in (q, k, v))
    out = torch.empty_like(q)
    # A CPU wants a chunk's scores in its cache; a GPU wants few, large calls.
    chunk, heads = (256, len(q)) if q.is_cuda else (128, 1)
    mask = torch.full((chunk, chunk), float("-inf"), dtype=q.dtype, device=q.device).triu(1)
    for h in range(0, len(q), heads):
        for i in range(0, seq, chunk):
            n = min(chunk, seq - i)
            end = i + n if causal else seq
            scores = (q[h : h + heads, i : i + n] * dim**-0.5) @ k[h : h + heads, :end].mT
            if causal:
                scores[..., i:] += mask[:n, :n]
            out[h : h + heads, i : i + n] = scores.softmax(-1) @ v[h : h + heads, :end]
    return out.reshape(shape)
