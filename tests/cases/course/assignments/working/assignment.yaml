format: 1
title: Written work
proofs: false
problems: [slope, logistic, waits, shares, scores, returns]
