import torch
from torch import nn


class RMSNorm(nn.Module):
    def __init__(self, d: int, eps: float = 1e-5) -> None:
        super().__init__()
        raise NotImplementedError

    def forward(self, x: torch.Tensor) -> torch.Tensor:
        raise NotImplementedError


def rope(x: torch.Tensor, positions: torch.Tensor, base: float) -> torch.Tensor:
    raise NotImplementedError


def causal_attention(q: torch.Tensor, k: torch.Tensor, v: torch.Tensor) -> torch.Tensor:
    raise NotImplementedError


class SwiGLU(nn.Module):
    def __init__(self, d: int, hidden: int) -> None:
        super().__init__()
        raise NotImplementedError

    def forward(self, x: torch.Tensor) -> torch.Tensor:
        raise NotImplementedError


class Block(nn.Module):
    def __init__(self, d: int, heads: int, hidden: int, base: float) -> None:
        super().__init__()
        self.heads, self.base = heads, base
        self.attention_norm, self.feedforward_norm = RMSNorm(d, 1e-5), RMSNorm(d, 1e-5)
        self.query, self.key, self.value, self.out = (nn.Linear(d, d, bias=False) for _ in range(4))
        self.feedforward = SwiGLU(d, hidden)

    def forward(self, x: torch.Tensor) -> torch.Tensor:
        raise NotImplementedError
