layernorm:
  key: \frac{7 d}{8 d}
  mistakes:
    one-byte:
      answer: 7 / 4
      feedback: This counts numbers, not bytes.
rmsnorm:
  key: \frac{4 d}{6 d}
bound:
  key: memory-bound
