best:
  key: 0.01
greedy:
  key: 1.0
eps001:
  key: 0.99 \cdot 1.55 + 0.01 \cdot 1
  mistakes:
    random-pull-earns-nothing:
      answer: 0.99 \cdot 1.55
      feedback: On the standard testbed a random pull earns 0, but this exam gives it another value.
eps01:
  key: 0.9 \cdot 1.55 + 0.1 \cdot 1
  mistakes:
    random-pull-earns-nothing:
      answer: 0.9 \cdot 1.55
      feedback: On the standard testbed a random pull earns 0, but this exam gives it another value.
