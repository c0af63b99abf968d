essay:
  rubric:
    - criterion: Says what each of three traits means (1 each).
      points: 3
      cues: [autonom|reactiv|proactiv|social|evol|自主|反应|主动|社会|进化|演化, mean|is |ability|指|是|能力]
    - criterion: Names for each a technique from NeurIPS, ICLR or ICML, such as ReAct (ICLR 2023), Reflexion (NeurIPS 2023)
        or QMIX (ICML 2018) (1 each).
      points: 3
      cues: [neurips|nips|iclr|icml]
    - criterion: Explains how each technique works (1 each).
      points: 3
      cues: [by |works|interleav|alternat|stores|combin|learns|通过|利用|交替]
    - criterion: The three pairs are distinct, and each technique fits its trait.
      points: 1
