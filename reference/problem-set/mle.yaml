likelihood:
  key: n \log \lambda - \lambda \sum_i x_i
  mistakes:
    one-wait:
      answer: \log \lambda - \lambda \sum_i x_i
      feedback: Every wait brings a factor of the rate, and here only one is counted.
      points: 1
    negated:
      answer: \lambda \sum_i x_i - n \log \lambda
      feedback: This is the loss that one minimises. The log-likelihood is maximised.
      points: 1
solve:
  symbols:
    \ell: = n \log \lambda - \lambda \sum_i x_i
  key: n / \sum_i x_i
rate:
  key: 3 / (first + second + third)
  mistakes:
    mean-wait:
      answer: (first + second + third) / 3
      feedback: This is the mean wait, in seconds. A rate is per second.
      points: 0.5
variance:
  # The statement does not say whether to divide by n or by n - 1.
  key: (first^2 + second^2 + third^2 - (first + second + third)^2 / 3) / 3
  also_accepted: [(first^2 + second^2 + third^2 - (first + second + third)^2 / 3) / 2]
  mistakes:
    not-divided:
      answer: first^2 + second^2 + third^2 - (first + second + third)^2 / 3
      feedback: This is the sum of the squared deviations, and a variance is their average.
late:
  key: \int_t^\infty (x - t) \lambda e^{-\lambda x} \, dx
  mistakes:
    given-a-page:
      answer: 1 / \lambda
      feedback: That is the expected length once there is a page. Many waits end before there is one.
      points: 1
