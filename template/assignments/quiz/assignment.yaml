format: 1
title: A first quiz
introduction: Write each answer under its heading, in LaTeX or in plain text.
points: 12
problems: [loss, walk]
