import matplotlib.pyplot as plt
import numpy as np
import torch


class AdamW(torch.optim.Optimizer):
    def __init__(self, params, lr=1e-3, betas=(0.9, 0.999), eps=1e-8, weight_decay=0.01):
        super().__init__(params, {"lr": lr, "betas": betas, "eps": eps, "weight_decay": weight_decay})

    def step(self):
        for group in self.param_groups:
            beta1, beta2 = group["betas"]
            for p in (p for p in group["params"] if p.grad is not None):
                state = self.state[p]
                if not state:
                    state.update(t=0, m=torch.zeros_like(p), v=torch.zeros_like(p))
                state["t"] += 1
                state["m"].lerp_(p.grad, 1 - beta1)
                state["v"].lerp_(p.grad**2, 1 - beta2)
                scale = (state["v"] / (1 - beta2 ** state["t"])).sqrt() + group["eps"]
                p.data.mul_(1 - group["lr"] * group["weight_decay"])
                p.data.addcdiv_(state["m"], scale, value=-group["lr"] / (1 - beta1 ** state["t"]))


def learning_rate(step, peak, warmup, total):
    falling = np.cos(np.pi / 2 * np.clip((step - warmup) / (total - warmup), 0, 1)) ** 2
    return peak * min(step / warmup, falling)


def plot_schedule(peak, warmup, total):
    _, axes = plt.subplots(figsize=(5, 3))
    axes.plot([learning_rate(step, peak, warmup, total) for step in range(total + 1)])
    axes.axvline(warmup, color="grey", linestyle=":")
    axes.set(xlabel="step", ylabel="learning rate")
    plt.show()
