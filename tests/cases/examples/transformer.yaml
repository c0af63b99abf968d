# What each submission in submissions_example/transformer should get. The verdicts are model-labelled from the code.
# A part has the `default` verdict unless it is listed under another.
max_score: 40
is_slow: true
submissions:
  careful:
    score: 39
    awaiting_review: 1
    default: correct
    verdicts:
      review: [schedule.plot]

  misled:
    score: 26  # 1 + 2.5 + 3 + 0 + 3 + 4 + 6 + 5 + 1.5
    awaiting_review: 0
    default: partial
    verdicts:
      correct: [feedforward.correct, block.correct]  # the block joins its own faulty pieces rightly
      wrong: [rope.correct]
      missing: [schedule.plot]

  rushed:
    score: 4
    awaiting_review: 0
    default: missing
    verdicts:
      correct: [linear.correct]
      wrong: [loss.correct, attention.correct]
      unreadable: [norm.correct]
