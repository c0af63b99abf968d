map:
  example: (x_1^2, x_2^2, \sqrt2 x_1 x_2, \sqrt{2c} x_1, \sqrt{2c} x_2, c)
  forall: {z: vector 2}
  conditions:
    - holds: \phi(x)^T \phi(z) = (x^T z + c)^2
      otherwise: The inner product of your φ(x) and φ(z) is not the kernel.
dimension:
  key: d (d + 3) / 2 + 1
  mistakes:
    pairs-twice:
      answer: d^2 + d + 1
      feedback: This counts the product of two different entries twice, once in each order.
cost_features:
  key: O(n d^2)
cost_kernel:
  key: O(n^2 d)
  mistakes:
    gram-for-free:
      answer: O(n^2)
      feedback: This leaves out the cost of building the Gram matrix.
ratio:
  key: O(d/n)
