gradient:
  key: \sum_{i=1}^n (\theta^T x^{(i)} - y^{(i)}) x^{(i)}
  mistakes:
    mean:
      answer: \frac1n \sum_i (\theta^T x^{(i)} - y^{(i)}) x^{(i)}
      feedback: This is the gradient of a mean. The cost here is a sum.
update:
  key: \theta + \alpha \sum_{i=1}^n (y^{(i)} - h_\theta(x^{(i)})) x^{(i)}
  mistakes:
    ascent:
      answer: \theta - \alpha \sum_i (y^{(i)} - h_\theta(x^{(i)})) x^{(i)}
      feedback: This step climbs the cost. Check the order of the residual against the sign before the sum.
steps:
  milestones:
    - (\theta^T x^{(i)} - y^{(i)})^2
    - (\theta^T x^{(i)})^2
    - \nabla_\theta (\theta^T x^{(i)})
    - 2 (\theta^T x^{(i)} - y^{(i)})
    - 2 (\theta^T x^{(i)} - y^{(i)}) x^{(i)}
