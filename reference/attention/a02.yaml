shape:
  key: (3, 512)
output:
  mistakes:
    running-mean:
      answer: '[[0.26, 0.12], [0.27, 0.11], [0.30333, 0.13]]'
      feedback: This weights the tokens equally. The true weights are close to that, but five decimals tell them apart.
