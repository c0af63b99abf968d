gradient:
  key: \phi_i - 1\{y = i\}
  mistakes:
    true-class-only:
      answer: \phi_i - 1
      feedback: This holds only for the true class. The other logits change the loss too.
steps:
  milestones:
    - \log \sum_m e^{t_m}
    - \log \phi_y
    - \frac{\partial \phi_y}{\partial t_i}
    - \phi_y (\delta_{yi} - \phi_i)
    - \frac{\partial}{\partial t_i} \sum_m e^{t_m}
    - 1 / \phi_y
    - \sum_m e^{t_m}
