format: 1
title: A first kernel
introduction: Hand in `shift.py`, or a notebook that defines the function.
points: 10
problems: [shift]
