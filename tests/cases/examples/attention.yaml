# What each submission in submissions_example/attention should get. The verdicts are model-labelled from the answers,
# and the totals added up from the parts' points; neither was copied from the grader's output.
# A part has the `default` verdict unless it is listed under another. `mistakes` are the named ones that it makes.
max_score: 30
submissions:
  careful:
    score: 26
    awaiting_review: 4
    default: correct
    verdicts:
      review: &text [a03.why, a04.pronoun]

  misled:
    score: 15  # 26, less 3 + 3 + 2 + 2 + 1
    awaiting_review: 4
    default: correct  # a01.y3 and a02.output by follow-through
    verdicts:
      review: *text
      wrong: [a01.output, a01.query, a02.v, a03.formula, a04.cosine]
    mistakes:
      a01.output: no-mask
      a03.formula: scale-outside
      a04.cosine: bare-dot-product

  rushed:
    score: 8  # 3 + 1 + 2 + 1 + 1
    awaiting_review: 2
    default: missing
    verdicts:
      review: [a04.pronoun]
      correct: [a01.query, a02.shape, a02.q, a03.head_width, a04.mixed]
      wrong: [a01.y3, a03.formula, a03.variance, a04.cost]
    mistakes:
      a03.formula: values-left-out
      a03.variance: deviation
