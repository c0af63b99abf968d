format: 1
title: Backpropagation, PCA and softmax
introduction: |
  Write each answer under its heading, in LaTeX or in plain text. Vectors are columns, and a gradient has the shape of
  the variable that it is taken with respect to. For the last problem, hand in `softmax.py`.
points: 38
device: cpu
problems: [neuron, layers, cloud, pca, softmax]
