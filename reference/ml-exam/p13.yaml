objective:
  key: \frac12 \|w\|^2 + C \sum_i \xi_i
  mistakes:
    squared-slacks:
      answer: \frac12 \|w\|^2 + C \sum_i \xi_i^2
      feedback: Squared slacks make an L2 penalty.
constraints:
  key: y^{(i)} (w^T x^{(i)} + b) \ge 1 - \xi_i, \xi_i \ge 0
  mistakes:
    one-constraint:
      answer: y^{(i)} (w^T x^{(i)} + b) \ge 1 - \xi_i
      feedback: With this alone, a sample far on the right side would earn a reward. A second constraint prevents it.
