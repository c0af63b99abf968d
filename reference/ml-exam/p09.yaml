posterior:
  key: r / (1 + r)
  mistakes:
    other-class:
      answer: 1 / (1 + r)
      feedback: This is the posterior of class 0.
theta:
  key: \Sigma^{-1} (\mu_1 - \mu_0)
theta0:
  key: \frac12 (\mu_0^T \Sigma^{-1} \mu_0 - \mu_1^T \Sigma^{-1} \mu_1) + \log\frac{\phi}{1 - \phi}
steps:
  symbols:
    \theta: = \Sigma^{-1} (\mu_1 - \mu_0)
    \theta_0: = \frac12 (\mu_0^T \Sigma^{-1} \mu_0 - \mu_1^T \Sigma^{-1} \mu_1) + \log\frac{\phi}{1 - \phi}
  milestones:
    - (x - \mu_1)^T \Sigma^{-1} (x - \mu_1)
    - \frac12 (x - \mu_1)^T \Sigma^{-1} (x - \mu_1)
    - x^T \Sigma^{-1} x
