values:
  key: ((4 rewardA + 2 rewardB) / 3, (2 rewardA + 4 rewardB) / 3)
system:
  key: (I - \gamma P)^{-1} r
  mistakes:
    transposed:
      answer: (I - \gamma P^T)^{-1} r
      feedback: A row holds the states that follow. The transpose would look back in time.
      points: 1
average:
  key: \lim_{\gamma \to 1} (1 - \gamma) \frac{a + \gamma b}{1 - \gamma^2}
patient:
  key: (1 - 1 / prize, 1)
  mistakes:
    tie:
      answer: '[1 - 1 / prize, 1)'
      feedback: At one end of this set the two are worth the same.
      points: 0.5
