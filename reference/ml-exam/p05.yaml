eta:
  key: \log \lambda
a:
  key: e^\eta
b:
  key: 1/y!
response:
  key: e^{\theta^T x}
  mistakes:
    bernoulli:
      answer: \frac{1}{1 + e^{-\theta^T x}}
      feedback: The sigmoid is the Bernoulli family's response. A count's mean can exceed 1.
