estimate:
  key: n/\sum_i x_i
rate:
  key: '0.2'
slope:
  milestones:
  - \frac{d}{d\lambda}\log\lambda
solve:
  key: n/\sum_i x_i
