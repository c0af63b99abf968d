times16:
  key: (T_{move}, T_{comp} / 2)
  mistakes:
    both-scaled:
      answer: (T_{move} / 2, T_{comp} / 2)
      feedback: The repeats happen in registers. How often is the array loaded and stored?
bound16:
  key: memory-bound
times64:
  key: (T_{move}, 2 T_{comp})
  mistakes:
    both-scaled:
      answer: (2 T_{move}, 2 T_{comp})
      feedback: The repeats happen in registers. How often is the array loaded and stored?
bound64:
  key: compute-bound
