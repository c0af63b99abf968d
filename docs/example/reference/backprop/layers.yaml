outer:
  key: (\hat{y} - y) h^T
  mistakes:
    before-sigmoid: {answer: '(\hat{y} - y) z^T', feedback: The second layer's input has been through the sigmoid.}
hidden:
  milestones:
    - '\frac{\partial \hat{y}}{\partial h}'
    - '\nabla_{\hat{y}} L'
    - h^T W_2^T W_2 h
    - W_2^T W_2 h
delta:
  key: W_2^T (\hat{y} - y) \odot h \odot (1 - h)
  mistakes:
    no-sigmoid: {answer: 'W_2^T (\hat{y} - y)', feedback: The gradient must still pass back through the sigmoid.}
inner:
  symbols:
    \delta: = W_2^T (\hat{y} - y) \odot h \odot (1 - h)
  key: \delta x^T
  mistakes:
    transposed: {answer: x \delta^T, feedback: A gradient has the shape of its variable. Check yours.}
