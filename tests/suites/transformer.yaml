# Programs for the assignment `transformer`, model-labelled. Each is the solution with a change: a replacement in its text,
# or code that is added at its end. `right` ones earn all the points, and `wrong` ones lose some.
linear:
  right:
    with einsum: |
      def linear_backward(dout, x, w):
          return [np.einsum("nm,dm->nd", dout, w), np.einsum("nd,nm->dm", x, dout), np.ones(len(x)) @ dout]
    in single precision: ["    return dout @", "    dout, x, w = map(np.float32, (dout, x, w))\n    return dout @"]
  wrong:
    a mean for the bias: [dout.sum(axis=0), dout.mean(axis=0)]
    the other axis: [dout.sum(axis=0), dout.sum(axis=1)]
    dw transposed: [x.T @ dout, dout.T @ x]
    a squeezed bias: [dout.sum(axis=0), dout.sum(axis=0).squeeze()]
loss:
  right:
    in place: [shifted = logits - logits.max, "shifted = logits\n    shifted -= logits.max"]
    with a loop: |
      def softmax_loss(logits, labels):
          total, gradient = 0.0, np.zeros_like(logits)
          for row, label, out in zip(logits, labels, gradient):
              log_sum = np.logaddexp.reduce(row)
              total += float(log_sum - row[label])
              out += np.exp(row - log_sum) - (np.arange(len(row)) == label)
          return total / len(logits), gradient / len(logits)
    in single precision: ["    shifted = logits", "    logits = logits.astype(np.float32)\n    shifted = logits"]
  wrong:
    one maximum for all rows: ["logits.max(axis=1, keepdims=True)", logits.max()]
    divided by the classes: [gradient / len(labels), "gradient / logits.shape[1]"]
    a clipped probability: ["-log_probabilities[right]", "-np.log(np.exp(log_probabilities[right]) + 1e-12)"]
    classes counted from the labels: ["gradient[right] -= 1", "gradient -= np.eye(labels.max() + 1)[labels]"]
norm:
  right:
    PyTorch's own: |
      class RMSNorm(nn.RMSNorm):
          def __init__(self, d, eps):
              super().__init__(d, eps)
    compiled: ["    def forward(self, x: torch.Tensor) -> torch.Tensor:\n        return x * torch", "    @torch.compile\n    def forward(self, x):\n        return x * torch"]
    with its own backward pass: |
      class Normed(torch.autograd.Function):
          @staticmethod
          def forward(context, x, eps):
              scale = (torch.linalg.vector_norm(x, dim=-1, keepdim=True) ** 2 / x.shape[-1] + eps) ** -0.5
              context.save_for_backward(x * scale, scale)
              return x * scale
          @staticmethod
          def backward(context, up):
              y, scale = context.saved_tensors
              return scale * (up - y * (up * y).mean(-1, keepdim=True)), None
      RMSNorm.forward = lambda self, x: Normed.apply(x, self.eps) * self.weight
  wrong:
    a fixed eps: [+ self.eps), + 1e-5)]
    no eps: [" + self.eps)", )]
    eps outside the root: ["x * torch.rsqrt(x.square().mean(-1, keepdim=True) + self.eps)", "x / (x.square().mean(-1, keepdim=True).sqrt() + self.eps)"]
    a detached norm: [+ self.eps), + self.eps).detach()]
    a variance: ["x.square().mean(-1, keepdim=True)", "x.var(-1, keepdim=True, correction=0)"]
    a detached weight: ["* self.weight", "* self.weight.data"]
rope:
  right:
    complex and in double: |
      def rope(x, positions, base):
          rates = torch.exp(-math.log(base) * torch.arange(0, x.shape[-1], 2).double() / x.shape[-1])
          pairs = torch.view_as_complex(x.double().unflatten(-1, (-1, 2)).contiguous())
          return torch.view_as_real(pairs * torch.exp(1j * torch.outer(positions, rates))).flatten(-2).to(x.dtype)
    with logarithms and einops: |
      import einops
      def rope(x, positions, base):
          t = positions[:, None] * torch.exp(torch.arange(0, x.shape[-1], 2) * (-math.log(base) / x.shape[-1]))
          turns = einops.rearrange([t.cos(), -t.sin(), t.sin(), t.cos()], "(i j) t k -> t k i j", i=2)
          return torch.einsum("tkij,...tkj->...tki", turns, x.unflatten(-1, (-1, 2))).flatten(-2)
  wrong:
    the other way round: ["angles = positions[", "angles = -positions["]
    positions from 0: ["positions[:, None]", "torch.arange(len(positions))[:, None]"]
    a fixed base: ["* base **", "* 10000.0 **"]
    half the exponent: [dtype=x.dtype) / d), dtype=x.dtype) / d / 2)]
    angles in half precision: ["    a, b = x[", "    angles = angles.half().float()\n    a, b = x["]
attention:
  right:
    with a large finite mask: [-math.inf, "-1e9"]
    token by token: |
      def causal_attention(q, k, v):
          rows = []
          for i in range(q.shape[-2]):
              scores = (q[..., i : i + 1, :] * q.shape[-1] ** -0.5 * k[..., : i + 1, :]).sum(-1, keepdim=True)
              rows.append(((scores - scores.logsumexp(-2, keepdim=True)).exp() * v[..., : i + 1, :]).sum(-2))
          return torch.stack(rows, -2)
  wrong:
    it sees the next token: [triu(1), triu(2)]
    no shift: [".softmax(-1) @ v", ".exp().div(scores.masked_fill(is_later, -math.inf).exp().sum(-1, keepdim=True)) @ v"]
    a zero for a mask: [-math.inf, "0"]
    detached keys: [k.transpose, k.detach().transpose]
    the barred op: |
      def causal_attention(q, k, v):
          return nn.functional.scaled_dot_product_attention(q, k, v, is_causal=True)
feedforward:
  right:
    one product for both: |
      def fused(self, x):
          gate, up = (x @ torch.cat([self.gate.weight, self.up.weight]).T).chunk(2, -1)
          return self.down(gate * gate.sigmoid() * up)
      SwiGLU.forward = fused
  wrong:
    gelu: [functional.silu, functional.gelu]
    swapped: [self.gate(x)) * self.up(x), self.up(x)) * self.gate(x)]
    a bias: ["nn.Linear(hidden, d, bias=False)", "nn.Linear(hidden, d)"]
block:
  right:
    head by head: |
      def by_head(self, x):
          n, at = self.attention_norm(x), torch.arange(x.shape[1])
          heads = zip(*(layer(n).chunk(self.heads, -1) for layer in (self.query, self.key, self.value)))
          x = x + self.out(torch.cat([causal_attention(rope(q, at, self.base), rope(k, at, self.base), v) for q, k, v in heads], -1))
          return x + self.feedforward(self.feedforward_norm(x))
      Block.forward = by_head
    on a faulty piece: ["angles = positions[", "angles = -positions["]
  wrong:
    turned values: ["self.base), v)", "self.base), rope(v, positions, self.base))"]
    the first residual twice: [return h + self.feedforward, return x + self.feedforward]
    one norm for both: [self.feedforward_norm(h), self.attention_norm(h)]
    heads joined without a transpose: ["attended.transpose(1, 2).flatten(-2)", attended.reshape(x.shape)]
adamw:
  right:
    through data: ["p -= lr * (m / (1 - beta1**t))", "p.data = p.data - lr * (m / (1 - beta1**t))"]
    PyTorch's own: |
      class AdamW(torch.optim.AdamW):
          pass
  wrong:
    decay after the step: ["p *= 1 - lr * group[\"weight_decay\"]\n                p -= lr *", "p *= 1 - lr * group[\"weight_decay\"]\n                p -= (1 - lr * group[\"weight_decay\"]) * lr *"]
    eps under the root: [").sqrt() + group[\"eps\"])", " + group[\"eps\"]).sqrt())"]
    the default rate: ["lr, (beta1, beta2) = group[\"lr\"]", "lr, (beta1, beta2) = self.defaults[\"lr\"]"]
    a count that runs on: ["if p.grad is None:", "if p.grad is None:\n                    self.state[p][\"t\"] = self.state[p].get(\"t\", 0) + 1"]
schedule:
  right:
    a squared cosine: ["(1 + math.cos(math.pi * progress)) / 2", "math.cos(math.pi * progress / 2) ** 2"]
    as a tensor: ["return peak * step / warmup", "return torch.tensor(peak * step / warmup)"]
  wrong:
    it rises again: ["min((step - warmup) / (total - warmup), 1)", (step - warmup) / (total - warmup)]
    a step early: [peak * step / warmup, peak * (step + 1) / warmup]
    over the whole run: [/ (total - warmup), / total]
    a straight fall: ["(1 + math.cos(math.pi * progress)) / 2", (1 - progress)]
