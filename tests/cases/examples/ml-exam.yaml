# What each submission in submissions_example/ml-exam should get. The verdicts are model-labelled from the answers,
# and the totals added up from the parts' points; neither was copied from the grader's output.
# A part has the `default` verdict unless it is listed under another. `mistakes` are the named ones that it makes.
max_score: 100
submissions:
  careful:
    score: 96
    awaiting_review: 14
    default: correct
    verdicts:
      review: &text [p19.why, p21.rope, p21.rmsnorm, p21.gqa, p21.moe, p21.swiglu, p28.essay]

  typist:
    score: 96
    awaiting_review: 14
    default: correct
    verdicts:
      review: *text

  misled:
    score: 81.26  # 96, less 14.5 for the wrong parts and 2/25 of the grid's 3
    awaiting_review: 14
    default: correct
    verdicts:
      review: *text
      partial: [p27.policy]
      wrong: [p01.gradient, p01.update, p01.steps, p06.phi2, p06.phi3, p10.cost_kernel, p10.ratio, p14.eta,
              p15.credit, p19.prenorm, p20.g3, p20.g4, p22.times64, p25.eps001, p25.eps01, p26.a]
    mistakes:
      p01.gradient: mean
      p06.phi2: circulating-value
      p06.phi3: circulating-value
      p10.cost_kernel: gram-for-free
      p14.eta: other-sign
      p15.credit: split-information
      p19.prenorm: norm-after-the-sum
      p20.g3: gate-on-the-query
      p25.eps001: random-pull-earns-nothing
      p25.eps01: random-pull-earns-nothing

  rushed:
    score: 32.82  # 31.5 for the correct parts, and 11/25 of the grid's 3
    awaiting_review: 0.6
    default: missing
    verdicts:
      review: [p21.gqa]
      partial: [p27.policy]
      correct: [p01.gradient, p03.objective, p04.nll, p04.gradient, p05.eta, p05.b, p05.response, p06.phi1,
                p06.phi2, p06.phi3, p08.phi, p09.posterior, p10.cost_features, p10.cost_kernel, p10.ratio,
                p11.relation, p12.w, p12.constraint, p13.objective, p15.entropy, p15.best, p16.weight, p18.angle,
                p19.identity_path, p21.gqa_factor, p21.moe_share, p22.bound16, p22.bound64, p23.bound, p24.fp32,
                p24.bf16, p25.greedy, p26.a, p26.b]
      wrong: [p01.update, p01.steps, p02.gradient, p05.a, p07.symmetric, p13.constraints, p15.house, p17.per_token,
              p17.per_token_size, p17.total, p18.targets, p19.prenorm, p25.best]
    mistakes:
      p01.update: ascent
      p02.gradient: true-class-only
      p13.constraints: one-constraint
      p17.per_token: one-factor-of-two
      p19.prenorm: norm-unstated

  garbled:
    score: 28
    awaiting_review: 2.6
    default: missing
    verdicts:
      review: [p21.rope,
               p01.steps,  # where its open brace ends is a guess
               p09.posterior]  # `r/1+r` only lacks its brackets
      correct: [p03.objective, p04.gradient, p05.a, p06.phi1, p06.phi3, p10.dimension, p10.cost_features,
                p12.constraint, p14.eta, p15.entropy, p15.job, p17.per_token_size, p17.total, p18.angle,
                p18.targets, p19.post_jacobian, p21.gqa_factor, p21.moe_share, p22.times16, p22.bound16,
                p22.bound64, p23.rmsnorm, p23.bound, p24.fp32, p25.best, p25.eps01, p26.b,
                p05.eta]  # `\lamda` is misspelt, but has one meaning
      wrong: [
        p06.phi2, p15.house, p15.best,  # two values for one
        p14.bounds_same,  # half of a pair
      ]
      unreadable: [
        # Broken syntax.
        p01.gradient, p03.loglik, p05.b, p08.mu1, p10.map, p10.cost_kernel, p12.lagrangian,
        p13.objective, p14.clipped, p15.age, p19.prenorm, p19.pre_jacobian, p22.times64,
        # Symbols that the problem does not have.
        p01.update, p02.gradient, p04.nll, p08.phi, p12.w, p13.constraints, p17.per_token, p26.a,
        # Shapes that do not fit.
        p07.square, p09.theta, p11.relation,
        # An implied product after a slash.
        p03.density, p10.ratio, p14.unclipped, p23.layernorm,
        # Two spans, or two headings, that could each hold the answer.
        p05.response, p24.bf16,
        # A pointer to a picture.
        p19.identity_path, p27.policy,
      ]
    warnings: [p16.weight]  # its heading is misspelt
