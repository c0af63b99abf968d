covariance:
  key: '[[5, 4], [4, 5]]'
  mistakes:
    uncentred: {answer: '[[14, 16], [16, 21]]', feedback: Subtract the mean from each point first.}
    unbiased: {answer: '[[20/3, 16/3], [16/3, 20/3]]', feedback: 'Divide by n here, not by n - 1.'}
eigenvalue:
  mistakes:
    smallest: {answer: 1, feedback: That is the smaller of the two eigenvalues.}
direction:
  example: (1, 1)
  conditions:
    - {holds: u^T u > 0, otherwise: Zero is not a direction.}
    - {holds: u_1 = u_2, otherwise: It is not an eigenvector for the largest eigenvalue.}
shift:
  key: unchanged
