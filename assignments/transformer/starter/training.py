import torch


class AdamW(torch.optim.Optimizer):
    def __init__(self, params, lr=1e-3, betas=(0.9, 0.999), eps=1e-8, weight_decay=0.01) -> None:
        super().__init__(params, {"lr": lr, "betas": betas, "eps": eps, "weight_decay": weight_decay})

    def step(self) -> None:
        raise NotImplementedError


def learning_rate(step: int, peak: float, warmup: int, total: int) -> float:
    raise NotImplementedError


def plot_schedule(peak: float, warmup: int, total: int) -> None:
    raise NotImplementedError
