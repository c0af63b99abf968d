output:
  key: \sum_{j=1}^i \frac{\exp(q_i^T k_j / \sqrt d)}{\sum_{l=1}^i \exp(q_i^T k_l / \sqrt d)} v_j
  mistakes:
    no-mask:
      answer: \sum_{j=1}^n \frac{\exp(q_i^T k_j / \sqrt d)}{\sum_{l=1}^n \exp(q_i^T k_l / \sqrt d)} v_j
      feedback: Both sums run over all n tokens, so token i sees the future. The mask is missing.
    mask-after-softmax:
      answer: \sum_{j=1}^i \frac{\exp(q_i^T k_j / \sqrt d)}{\sum_{l=1}^n \exp(q_i^T k_l / \sqrt d)} v_j
      feedback: These weights do not add up to 1. The mask comes before the softmax.
query:
  example: (0, 1, 0, 0)
  conditions:
    - holds: \|q_3\| \le 1
      otherwise: Its norm is more than 1.
    - holds: q_3 \cdot (0, 1, -1, 0) > q_3 \cdot (1, 0, -1, 1)
      otherwise: Token 2 gets at least as much weight as token 1.
    - holds: q_3 \cdot (0, 1, -1, 0) > q_3 \cdot (0, -1, 0, -1)
      otherwise: Token 3 gets at least as much weight as token 1.
