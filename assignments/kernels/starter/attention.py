import torch


def attention(q: torch.Tensor, k: torch.Tensor, v: torch.Tensor, causal: bool) -> torch.Tensor:
    """Scaled dot-product attention on tensors of shape [batch, heads, seq, dim]."""
    raise NotImplementedError
