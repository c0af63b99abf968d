relation:
  key: \gamma = \hat\gamma / \|w\|
  mistakes:
    swapped:
      answer: \hat\gamma = \gamma / \|w\|
      feedback: The two margins are swapped. Which of them changes when w and b are both doubled?
