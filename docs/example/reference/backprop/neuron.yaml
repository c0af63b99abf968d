slope:
  key: a (1 - a)
  mistakes:
    input-for-output: {answer: z (1 - z), feedback: You have mixed up the sigmoid's input and its output.}
output:
  mistakes:
    no-bias: {answer: 0.8176, feedback: Add the bias before you apply the sigmoid.}
delta:
  mistakes:
    stops-at-a: {answer: -0.3775, feedback: That is the derivative with respect to a. Carry it back through the sigmoid.}
step:
  mistakes:
    ascent: {answer: '(0.3669, -1.0444)', feedback: Descent steps against the gradient.}
