gain:
  key: \sum_k q_k (a_k - a_k^2)
prior:
  key: \frac1n\sum_i y_i
short:
  key: 4 b
spread:
  key: \sum_i (y_i - b)
