lagrangian:
  key: \frac12 \|w\|^2 - \sum_i \alpha_i [y^{(i)} (w^T x^{(i)} + b) - 1]
  mistakes:
    rewards-violation:
      answer: \frac12 \|w\|^2 + \sum_i \alpha_i [y^{(i)} (w^T x^{(i)} + b) - 1]
      feedback: With multipliers that are not negative, this rewards a violated constraint. It should be penalised.
w:
  key: \sum_i \alpha_i y^{(i)} x^{(i)}
constraint:
  key: \sum_i \alpha_i y^{(i)} = 0
dual:
  key: \sum_i \alpha_i - \frac12 \sum_{i,j} y^{(i)} y^{(j)} \alpha_i \alpha_j \langle x^{(i)}, x^{(j)} \rangle
steps:
  symbols:
    w: {type: '= \sum_i \alpha_i y^{(i)} x^{(i)}', marks: ['*']}
    \mathcal{L}:
      type: = \frac12 \|w\|^2 - \sum_i \alpha_i [y^{(i)} (w^T x^{(i)} + b) - 1]
      also: ['L(w, b, \alpha)', 'L(w^*, b, \alpha)']
  given: ['\sum_i \alpha_i y^{(i)} = 0']
  milestones:
    - \|w\|^2
    - \frac12 \|w\|^2
    - w^T x^{(i)}
