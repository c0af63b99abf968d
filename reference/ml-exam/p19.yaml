prenorm:
  key: x_l + Sublayer(LN(x_l))
  mistakes:
    norm-unstated:
      answer: x_l + Sublayer(x_l)
      feedback: The normalisation is missing. Where it sits is the whole question.
    norm-after-the-sum:
      answer: LN(x_l + Sublayer(x_l))
      feedback: Normalising after the sum is post-norm.
post_jacobian:
  key: N (I + F)
  mistakes:
    order:
      answer: (I + F) N
      feedback: Jacobians do not commute. With a row for each output, the function applied last stands on the left.
pre_jacobian:
  key: I + F N
  mistakes:
    order:
      answer: I + N F
      feedback: Jacobians do not commute. With a row for each output, the function applied last stands on the left.
identity_path:
  key: pre-norm
why:
  rubric:
    - criterion: Post-norm's gradient is a product of one norm Jacobian a layer, which shrinks or grows exponentially.
      points: 0.5
      cues: [product|multipl|every layer|each layer|连乘|乘积|每层|每一层, vanish|explod|shrink|exponential|消失|爆炸|指数]
    - criterion: Pre-norm's product keeps a bare identity term, so the gradient reaches early layers directly.
      points: 0.5
      cues: [pre|前, identity|direct|unchanged|恒等|单位|直接]
