import torch


def softmax(x: torch.Tensor) -> torch.Tensor:
    """Return the softmax of each row of the matrix x, and leave x as it is."""
    raise NotImplementedError
