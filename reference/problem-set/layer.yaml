count:
  key: inputs \cdot outputs + outputs
  mistakes:
    no-bias:
      answer: inputs \cdot outputs
      feedback: The bias has parameters too.
      points: 0.5
weights:
  key: X^T (G \odot \mathbb{1}[Z > 0])
  mistakes:
    no-mask:
      answer: X^T G
      feedback: The gradient has yet to pass through the ReLU.
      points: 1
bias:
  key: (G \odot \mathbb{1}[Z > 0])^T \mathbf{1}
  # NumPy's users think of a bias as a row.
  also_accepted: ['\mathbf{1}^T (G \odot \mathbb{1}[Z > 0])']
  mistakes:
    no-mask:
      answer: G^T \mathbf{1}
      feedback: The gradient has yet to pass through the ReLU.
      points: 1
    no-mask-as-a-row:
      answer: \mathbf{1}^T G
      feedback: The gradient has yet to pass through the ReLU.
      points: 1
dropout:
  key: Var(K h / p)
  mistakes:
    not-scaled:
      answer: h^2 p (1 - p)
      feedback: The kept activations are scaled up, and so is their variance.
length:
  key: \lfloor (T - k) / s \rfloor + 1
  mistakes:
    fence-posts:
      answer: \lfloor (T - k) / s \rfloor
      feedback: This counts the steps. The window also has a place before the first of them.
