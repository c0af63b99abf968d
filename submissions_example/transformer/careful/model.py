import torch
from einops import einsum, rearrange
from rotary import rotations
from torch import nn


class RMSNorm(nn.Module):
    def __init__(self, d, eps=1e-5):
        super().__init__()
        self.weight = nn.Parameter(torch.ones(d))
        self.eps = eps

    def forward(self, x):
        wide = x.float()
        rms = torch.sqrt((wide**2).mean(dim=-1, keepdim=True) + self.eps)
        return (wide / rms * self.weight).to(x.dtype)


def rope(x, positions, base):
    pairs = torch.view_as_complex(rearrange(x.float(), "... (k two) -> ... k two", two=2).contiguous())
    turned = torch.view_as_real(pairs * rotations(positions, x.shape[-1], base))
    return rearrange(turned, "... k two -> ... (k two)").to(x.dtype)


def causal_attention(q, k, v):
    scores = einsum(q * q.shape[-1] ** -0.5, k, "... i d, ... j d -> ... i j")
    index = torch.arange(q.shape[-2])
    scores = torch.where(index[None, :] <= index[:, None], scores, -torch.inf)
    weights = torch.exp(scores - scores.amax(-1, keepdim=True))
    return weights @ v / weights.sum(-1, keepdim=True)


class SwiGLU(nn.Module):
    def __init__(self, d, hidden):
        super().__init__()
        self.gate, self.up = nn.Linear(d, hidden, bias=False), nn.Linear(d, hidden, bias=False)
        self.down = nn.Linear(hidden, d, bias=False)

    def forward(self, x):
        gate = self.gate(x)
        return self.down(gate * torch.sigmoid(gate) * self.up(x))


class Block(nn.Module):
    def __init__(self, d, heads, hidden, base):
        super().__init__()
        self.heads, self.base = heads, base
        self.attention_norm, self.feedforward_norm = RMSNorm(d, 1e-5), RMSNorm(d, 1e-5)
        self.query, self.key, self.value, self.out = (nn.Linear(d, d, bias=False) for _ in range(4))
        self.feedforward = SwiGLU(d, hidden)

    def attend(self, x):
        q, k, v = (rearrange(f(x), "b t (h e) -> b h t e", h=self.heads) for f in (self.query, self.key, self.value))
        positions = torch.arange(x.shape[1])
        heads = causal_attention(rope(q, positions, self.base), rope(k, positions, self.base), v)
        return rearrange(heads, "b h t e -> b t (h e)")

    def forward(self, x):
        x = x + self.out(self.attend(self.attention_norm(x)))
        return x + self.feedforward(self.feedforward_norm(x))


if __name__ == "__main__":
    print(Block(8, 2, 16, 10000.0)(torch.randn(1, 3, 8)).shape)
