a:
  key: v(2,5) = 10 + 0.9 v(2,1)
  mistakes:
    reward-discounted:
      answer: v(2,5) = 0.9 (10 + v(2,1))
      feedback: The reward comes at once, so it is not discounted.
center:
  key: v(3,3) = 0.225 (v(3,4) + v(3,2) + v(2,3) + v(4,3))
  mistakes:
    optimal-policy:
      answer: v(3,3) = 0.9 \max(v(3,4), v(3,2), v(2,3), v(4,3))
      feedback: A maximum belongs to the optimal policy. This one is random.
b:
  key: v(4,5) = 5 + 0.9 v(4,3)
corner:
  key: v(5,1) = 0.25 (0.9 v(5,2) + 0.9 v(4,1) + 1.8 v(5,1) - 2)
  mistakes:
    no-future-after-a-bump:
      answer: v(5,1) = 0.25 (0.9 v(5,2) + 0.9 v(4,1) - 2)
      feedback: A move off the grid does not end the episode. The agent goes on from where it stands.
