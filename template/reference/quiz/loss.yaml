slope:
  key: 2 x (w x - y)
  mistakes:
    half-loss:
      answer: x (w x - y)
      feedback: This loss has no factor of one half to cancel the 2.
minimum:
  key: w = y / x
steps:
  milestones:
    - '\frac{\partial}{\partial w} (w x - y)'
    - 2 (w x - y)
    - w^2 x^2
