import torch
from torch import nn


def f(x):
    return x.square()


def cast(x, dtype):
    return x.to(dtype)


def is_contiguous(x):
    return x.is_contiguous()


def largest(x):
    return x.max(0)


def clip(parameters, most):
    for each in parameters:
        each.grad.clamp_(-most, most)


def train(module, x):
    module(x).sum().backward()


class Scaled(nn.Module):
    def __init__(self, features):
        super().__init__()
        self.linear = nn.Linear(features, 3)
        self.scale = nn.Parameter(torch.ones(3))
        self.dropout = nn.Dropout(0.5)

    def forward(self, x):
        return self.dropout(self.linear(x)) * self.scale
