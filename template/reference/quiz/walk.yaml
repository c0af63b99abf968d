across:
  example: (4, -3)
  conditions:
    - {holds: 3 u_1 + 4 u_2 = 0, otherwise: Along this direction the loss changes.}
    - {holds: u^T u > 0, otherwise: Zero is not a direction.}
step:
  key: downhill
route:
  key: |
    R R G
    UR UR U
why:
  rubric:
    - criterion: Says that the gradient describes the loss only nearby.
      points: 1
      cues: [local|near|first order|linear]
    - criterion: Says that a long step can pass the minimum.
      points: 1
      cues: [overshoot|pass|beyond|other side]
