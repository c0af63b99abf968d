cosine:
  key: q^T k / (\|q\| \|k\|)
  mistakes:
    bare-dot-product:
      answer: q^T k
      feedback: The dot product grows with the vectors' lengths. A cosine depends on their directions alone.
cost:
  key: O(n^2 d)
window:
  key: O(n w d)
mixed:
  key: values
pronoun:
  rubric:
    - criterion: The pronoun's query matches the noun's key, so the noun gets a large weight.
      points: 1
      cues: [quer|q |查询, key|k |键]
    - criterion: The noun's value then flows into the pronoun's output.
      points: 1
      cues: [value|v |值, flow|into|output|add|mix|sum|加权|输出|融入]
