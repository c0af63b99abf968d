variance:
  key: u^T S u
  mistakes:
    sum: {answer: '\|X u\|^2', feedback: 'A variance is a mean of squares, not their sum.'}
gradient:
  key: 2 S u - 2 \lambda u
  mistakes:
    one-side: {answer: S u - 2 \lambda u, feedback: 'The variance has u in it twice, and both count.'}
multiplier:
  key: v = \lambda
  mistakes:
    squared: {answer: v = \lambda^2, feedback: 'You may be thinking of a singular value, not an eigenvalue of S.'}
scaling:
  rubric:
    - criterion: Says that the feature with the larger numbers dominates, because variance depends on the units.
      points: 1
      cues: [domina|larger|swamp|outweigh, varia|unit|scale]
    - criterion: Proposes standardising each feature, or using the correlation matrix.
      points: 1
      cues: [standard|normali|rescal|z-score|correlation]
