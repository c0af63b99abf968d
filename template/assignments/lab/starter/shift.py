import torch


def shift(x: torch.Tensor) -> torch.Tensor:
    raise NotImplementedError
