import torch


def rmsnorm(x: torch.Tensor, weight: torch.Tensor, eps: float) -> torch.Tensor:
    """Normalise the last axis of x by its root mean square, and scale it by weight."""
    raise NotImplementedError
