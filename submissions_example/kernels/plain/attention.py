import math

import torch


def attention(q, k, v, causal):
    seq, dim = q.shape[-2:]
    scores = torch.einsum("bhid,bhjd->bhij", q, k) / math.sqrt(dim)
    if causal:
        position = torch.arange(seq, device=q.device)
        scores = torch.where(position[:, None] >= position[None, :], scores, float("-inf"))
    return torch.softmax(scores, dim=-1) @ v
