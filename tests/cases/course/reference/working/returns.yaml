episodic:
  key: g^T
loss:
  key: 1 - g
nearest:
  key: A^+ c
step:
  key: u - g u
total:
  key: 2 g T
