steps:
  milestones:
  - (1+e^{-x})^2
value:
  key: \sigma(x)(1-\sigma(x))
