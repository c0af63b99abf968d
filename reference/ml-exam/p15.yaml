entropy:
  mistakes:
    nats:
      answer: -0.4 \log(0.4) - 0.6 \log(0.6)
      feedback: This uses natural logarithms. Use base 2.
credit:
  mistakes:
    split-information:
      answer: 0.363 / 1.577
      feedback: This comes from a split information of 1.577, which circulates in the course's notes and is wrong.
        Work it out again from groups of 5, 6 and 4.
best:
  key: house
