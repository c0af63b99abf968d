import torch


def softmax(x: torch.Tensor) -> torch.Tensor:
    rows = []
    for row in x:
        powers = torch.exp(row - row.max())
        rows.append(powers / powers.sum())
    return torch.stack(rows)
