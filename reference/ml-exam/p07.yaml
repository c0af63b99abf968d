symmetric:
  milestones: ['(X - \mu)(X - \mu)^T', X X^T]
square:
  key: z^T (X - \mu)
  mistakes:
    not-centred:
      answer: z^T X
      feedback: Its expected square is a second moment, which is a variance only if the mean is zero.
psd:
  milestones: ['(X - \mu)(X - \mu)^T', X X^T, 'z^T (X - \mu)', (z^T X)^2]
