format: 1
title: A transformer, piece by piece
introduction: |
  Build one block of a language model and the optimiser that trains it. The first two problems are in NumPy, and the rest
  in PyTorch. Write in [layers.py](starter/layers.py), [model.py](starter/model.py) and [training.py](starter/training.py),
  or in a notebook. You may add files of your own, and use `einops`.

  Each part's tests share its points. They draw their inputs at random and allow for rounding, so any way of computing the
  right value passes. Nothing is timed.
packages: [numpy, torch, einops, matplotlib]
points: 40
problems: [linear, loss, norm, rope, attention, feedforward, block, adamw, schedule]
