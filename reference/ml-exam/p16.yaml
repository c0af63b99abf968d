taylor:
  key: l(y_i, \hat y_i^{(t-1)}) + g_i f_t(x_i) + \frac12 h_i f_t(x_i)^2
leaf:
  key: G_j w_j + \frac12 (H_j + \lambda) w_j^2
  mistakes:
    penalty-per-sample:
      answer: \sum_{i \in I_j} (g_i w_j + \frac12 (h_i + \lambda) w_j^2)
      feedback: This charges the penalty once for each sample. It is charged once for the leaf.
weight:
  key: -G_j / (H_j + \lambda)
