eta:
  key: K_{11} + K_{22} - 2 K_{12}
  mistakes:
    other-sign:
      answer: 2 K_{12} - K_{11} - K_{22}
      feedback: Texts differ on how they define η. Read the definition in the statement again.
unclipped:
  symbols:
    \eta: = K_{11} + K_{22} - 2 K_{12}
  key: \alpha_2 + y^{(2)} (E_1 - E_2) / \eta
bounds_differ:
  key: (\max(0, \alpha_2 - \alpha_1), \min(C, C + \alpha_2 - \alpha_1))
bounds_same:
  key: (\max(0, \alpha_1 + \alpha_2 - C), \min(C, \alpha_1 + \alpha_2))
clipped:
  key: \min(H, \max(L, u))
