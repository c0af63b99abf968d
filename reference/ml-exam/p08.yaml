loglik:
  key: \sum_i [y^{(i)} \log\phi + (1 - y^{(i)}) \log(1 - \phi)]
phi:
  key: \frac1n \sum_i 1\{y^{(i)} = 1\}
mu0:
  key: \frac{\sum_i 1\{y^{(i)} = 0\} x^{(i)}}{\sum_i 1\{y^{(i)} = 0\}}
  mistakes:
    all-samples:
      answer: \frac1n \sum_i 1\{y^{(i)} = 0\} x^{(i)}
      feedback: This divides by the number of all samples, although only some are summed.
mu1:
  key: \frac{\sum_i 1\{y^{(i)} = 1\} x^{(i)}}{\sum_i 1\{y^{(i)} = 1\}}
