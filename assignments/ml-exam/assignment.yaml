format: 1
title: Machine learning, final exam
introduction: |
  There are 100 points and 10 bonus points. Write each answer under a heading `### Answer <part id>`, in LaTeX or
  in plain text, with the symbols that its problem lists. Vectors are columns unless a problem says otherwise, and
  $\log$ is the natural logarithm. A formula may not contain a derivative or the name being asked for, except as a
  leading label. A derivation is one chain `a = b = c` with at least one line of real work between its ends.
points: 100
problems:
  [p01, p02, p03, p04, p05, p06, p07, p08, p09, p10, p11, p12, p13, p14,
   p15, p16, p17, p18, p19, p20, p21, p22, p23, p24, p25, p26, p27, p28]
