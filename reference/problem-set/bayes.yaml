rule:
  key: P(D \mid F)
  mistakes:
    no-base-rate:
      answer: s / (s + f)
      feedback: This would hold if half the boards were defective. Weigh each case by how common it is.
defective:
  key: caught \cdot faulty / (caught \cdot faulty + alarms \cdot (100 - faulty))
  mistakes:
    turned-round:
      answer: caught / 100
      feedback: This is the chance of a flag given a defect. The question is the other way round.
bill:
  key: boards \cdot price \cdot (caught \cdot faulty + alarms \cdot (100 - faulty)) / 10000
  mistakes:
    no-false-alarms:
      answer: boards \cdot price \cdot caught \cdot faulty / 10000
      feedback: Sound boards that are flagged are tested again too.
      points: 0.5
coin:
  key: \theta^{a + h - 1} (1 - \theta)^{b + t - 1}
  mistakes:
    exponents:
      answer: \theta^{a + h} (1 - \theta)^{b + t}
      feedback: Check the exponents of the prior. With both parameters at 1 it must be flat.
      points: 1
evidence:
  key: \int_0^1 \theta^h (1 - \theta)^t \, d\theta
  mistakes:
    any-order:
      answer: 1 / (h + t + 1)
      feedback: This is the probability of so many heads in any order. The question is about one sequence.
      points: 1
gaussian:
  key: \mathcal{N}(\frac{m v + x}{v + 1}, \frac{v}{v + 1})
  mistakes:
    precision:
      answer: \mathcal{N}(\frac{m v + x}{v + 1}, 1 + 1 / v)
      feedback: The mean is right. Precisions add, but the second parameter is a variance.
      points: 1
