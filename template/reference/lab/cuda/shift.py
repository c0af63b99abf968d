import torch


def shift(x: torch.Tensor) -> torch.Tensor:
    return x - x.mean(-1, keepdim=True)
