import torch

BLOCK_ROWS = 128


def softmax(x: torch.Tensor) -> torch.Tensor:
    """Allocate one matrix, and finish each block of rows in place while it is still in the cache."""
    result = torch.empty_like(x)
    for rows, out in zip(x.split(BLOCK_ROWS), result.split(BLOCK_ROWS), strict=True):
        torch.sub(rows, rows.amax(-1, keepdim=True), out=out)
        out.exp_()
        out.div_(out.sum(-1, keepdim=True))
    return result
