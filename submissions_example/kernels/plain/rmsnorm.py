import torch


def rmsnorm(x, weight, eps):
    x32 = x.to(torch.float32)
    rms = torch.sqrt(torch.mean(x32**2, dim=-1, keepdim=True) + eps)
    return (x32 / rms).to(x.dtype) * weight
