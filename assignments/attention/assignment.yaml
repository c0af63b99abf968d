format: 1
title: Attention, a worksheet
introduction: |
  There are 30 points. Write each answer under a heading `### Answer <part id>`, in LaTeX or in plain text, with the
  symbols that its problem lists. A formula may not contain the name being asked for, except as a leading label.
problems: [a01, a02, a03, a04]
