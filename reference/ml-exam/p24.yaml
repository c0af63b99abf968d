fp32:
  key: 19.5e12 / 2e12
  mistakes:
    upside-down:
      answer: 2 / 19.5
      feedback: This is in bytes per FLOP.
bf16:
  key: 312e12 / 2e12
