slope:
  key: 2x
  mistakes:
    no-factor: {answer: x, feedback: The exponent comes down as a factor.}
convex:
  key: yes
