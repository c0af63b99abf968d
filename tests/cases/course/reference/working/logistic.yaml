gradient:
  key: \sum_i (\sigma(w^T x_i) - y_i) x_i
hessian:
  key: \sum_i \sigma(w^T x_i)(1-\sigma(w^T x_i)) x_i x_i^T
steps:
  milestones:
  - y_i (1-\sigma(w^T x_i))
