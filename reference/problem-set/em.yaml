responsibilities:
  key: (0.5 first, 0.3 second, 0.2 third) / (0.5 first + 0.3 second + 0.2 third)
  mistakes:
    not-normalised:
      answer: (0.5 first, 0.3 second, 0.2 third)
      feedback: These are the joint probabilities. Responsibilities add up to 1.
      points: 1
gap:
  key: KL(q \| r)
  mistakes:
    reversed:
      answer: KL(r \| q)
      feedback: A divergence is not symmetric. Under which distribution does the ELBO average?
      points: 1
mean:
  key: \arg\max_\mu \sum_i w_i \log \mathcal{N}(x_i; \mu, 1)
  mistakes:
    by-the-count:
      answer: \frac1n \sum_i w_i x_i
      feedback: The component holds only part of each observation, so it does not hold all of them.
hard:
  key: \sum_i (x_i - \mu_{z_i})^2
