# Each problem has one part. Its pages are listed under the verdict that is due, where `person` stands for `review` or
# `unreadable`. The labels are model-labelled.
a count that is also worked out for some sizes:
  question: "How many parameters has the model? Give an expression."
  part: {kind: formula}
  symbols: {V: size, d: size, L: size}
  key: 2 V d + 12 L d^2
  correct:
    - $2Vd + 12Ld^2 = 1,634,560,000$
    - P = 2Vd + 12Ld^2 = 2*50000*1600 + 12*48*1600^2 = 1.63B
    - "Total parameters = 2Vd + 12Ld^2\n\nPlugging in the numbers gives 1.63B parameters, or 6.5 GB in fp32."
    - "- embedding: $Vd$\n- blocks: $12Ld^2$\n- head: $Vd$\n\nTotal: $2Vd+12Ld^2 \\approx 1.63 \\times 10^9$"
    - "The count is $2Vd + 12Ld^2$.\n```python\ndef count(V, d, L):\n    return 2*V*d + 12*L*d**2\nprint(count(5, 6, 4))\n```"
  wrong:
    - $2Vd + 10Ld^2 = 1,634,560,000$
    - "1634560000"
  person:
    - $2Vd + 12Ld^2 = 0$
    - It is $2Vd + 12Ld^2$, or maybe 1000.

a matrix that is defined by its entries:
  question: Give the Hessian $H$.
  part: {kind: formula}
  symbols: &logistic
    {n: size, d: size, i: dummy 1..n, X: "matrix n, d", x_i: "= X_{i,:}^T", y: vector n, w: vector d, \sigma(z): "= 1/(1 + e^{-z})"}
  key: \sum_i \sigma(w^T x_i) (1 - \sigma(w^T x_i)) x_i x_i^T
  correct:
    - $H = X^T D X$, where $D$ is diagonal with $D_{ii} = \sigma(w^T x_i)(1-\sigma(w^T x_i))$.
    - $H = X^T D X$, where $D_{ii} = \sigma(w^T x_i)(1-\sigma(w^T x_i))$ and $D_{ij} = 0$.
    - $H = X^T D X$, where $D_{ij} = \sigma(w^T x_i)(1-\sigma(w^T x_i)) \delta_{ij}$.
    - With $p_i = \sigma(w^T x_i)$ and $S = \mathrm{diag}(p_i(1-p_i))$ we get $H = X^T S X$.
    - With $p_i = \sigma(w^T x_i)$ we get $H = X^T \mathrm{diag}(p \odot (1-p)) X$.
  wrong:
    - $H = X^T D X$, where $D$ is diagonal with $D_{ii} = \sigma(w^T x_i)$.
    - $H = X^T D X$, where $D_{ij} = \sigma(w^T x_i)(1-\sigma(w^T x_j))$.
  person:
    - $H = X^T D X$, where $D_{ij} = y_i y_j$ and $D_{ii} = \sigma(w^T x_i)(1-\sigma(w^T x_i))$.
    - $H = X^T D X$, where $D_{ii} = \sigma_i(y_i)$.

a gradient with more beside it:
  question: Give the gradient $\nabla_w L$.
  part: {kind: formula}
  symbols: *logistic
  key: X^T (\sigma(X w) - y)
  correct:
    - $\nabla_w L = X^T (p - y)$, where $p_i = \sigma(w^T x_i)$.
    - Putting $\sigma(Xw) - y = r$, we get $\nabla_w L = X^T r$.
    - $\nabla_w L = \sum^i (\sigma(w^T x_i) - y_i) x_i$
    - $\nabla_w L = X^T(\sigma(Xw)-y) = \begin{pmatrix} g_1 \\ \vdots \\ g_d \end{pmatrix}$
    - 'We can compute $\nabla_w L$ by one matrix product: $X^T(\sigma(Xw)-y)$'
    - $X^T \sigma(Xw) - X^T y = X^T(\sigma(Xw)-y) = \nabla_w L$
    - $\nabla_w L = X^T(\sigma(Xw)-y)$. Its zero is a minimum of the negated likelihood.
  wrong:
    - $\nabla_w L = X^T (p + y)$, where $p_i = \sigma(w^T x_i)$.
  person:
    - $\nabla_w L = X^T y = \begin{pmatrix} g_1 \\ \vdots \\ g_d \end{pmatrix}$
    - $\nabla_w L = X^T(\sigma(Xw)-y)$. The true gradient is the negated formula.

a name with a tag above it:
  question: Give $h^a$.
  part: {kind: formula}
  symbols: {a: real, x: real, b: real}
  key: a x + b
  correct:
    - $$h^a = a x + b$$ $$h^s = \max(0, a x + b)$$
  person:
    - $$h^a = a x$$ $$h^s = a x + b$$

an update among others:
  question: Give the update of $w$.
  part: {kind: formula}
  symbols: {w: real, b: real, g: real, \eta: positive}
  key: w - \eta g
  correct:
    - $$w \leftarrow w - \eta g$$ $$b \leftarrow b - \eta$$
  wrong:
    - $$w \leftarrow w + \eta g$$ $$b \leftarrow b - \eta$$

a shape in letters:
  question: What is the shape of the output?
  part: {kind: formula}
  symbols: {n: size}
  key: (n, 3)
  correct: ["- (n, 3)", Y = nx3, $n \times 3$]
  wrong: ["- (3, 3)", $n \times 4$]

a formula in the question's unit:
  question: How many bytes are read?
  part: {kind: formula}
  symbols: {n: size, d: size}
  key: 2 n d
  correct: [We read $2nd$ bytes.]
  person: [We read $2nd$ bits.]

a count among its items:
  question: What is the total number of parameters? How many are there?
  part: {kind: number}
  key: 1000
  correct:
    - "- 1000"
    - "First layer:\n3x3 kernels, 20 filters\nparameters = 200\n1x1 kernels, 80 filters\nparameters = 800\nTotal = 1000"
    - Total parameters is 1000. The attention parameters make up about 25% of the total parameter count.
  wrong:
    - "- 900"

a threshold that is solved for:
  question: Above which batch size $B$ is it bound by arithmetic?
  part: {kind: number, name: [B], threshold: true}
  key: 120
  correct: [We need 2B > 240 or B > 120]
  wrong: [We need 2B > 120 or B > 60]

cases under bare headings:
  question: Give $\partial L / \partial w_k$, for $k = c$ and for $k \ne c$.
  part: {kind: formula}
  symbols: {K: size, d: size, c: index 1..K, k: index 1..K, p: vector K, x: vector d}
  key: (p_k - 1\{k = c\}) x
  correct:
    - "1. $k = c$\n$$\\frac{\\partial L}{\\partial w_k} = (p_k - 1) x$$\n2. $k \\ne c$\n$$\\frac{\\partial L}{\\partial w_k} = p_k x$$"
    - "for $k = c$: $(p_c - 1) x$\nfor $k \\ne c$: $p_k x$"
  wrong:
    - "1. $k \\ne c$\n$$\\frac{\\partial L}{\\partial w_k} = (p_k - 1) x$$\n2. $k = c$\n$$\\frac{\\partial L}{\\partial w_k} = p_k x$$"

a part that a brace names:
  question: Give the natural parameter $\eta$.
  part: {kind: formula}
  symbols: {\lambda: positive, y: positive}
  key: -\lambda
  correct:
    - $p(y) = \exp(\underbrace{-\lambda}_{\eta} y + \underbrace{\log \lambda}_{-a})$
    - $p(y) = \exp(\underbrace{-\lambda}_{=\eta} y + \log \lambda)$
  wrong:
    - $p(y) = \exp(\underbrace{-\lambda}_{\eta} y + \log \lambda)$, so $\eta = \lambda$.
  person:
    - $p(y) = \exp(-\lambda y + \underbrace{\log \lambda}_{\eta})$

the norm of a matrix's metric:
  question: Give the exponent.
  part: {kind: formula}
  symbols: {d: size, x: vector d, S: positive definite d}
  key: x^T S^{-1} x
  correct: ['\|x\|_{S^{-1}}^2']
  wrong: ['\|x\|_S^2']

the update of one entry:
  question: Give the rule.
  part: {kind: formula, name: [w_j]}
  symbols: {d: size, j: index 1..d, w: vector d, x: vector d}
  key: w_j - x_j
  correct: ["$w_j := w_j - x_j$"]
  wrong: ["$w_j := w_j + x_j$"]

sizes that are named in words:
  question: How many activations are stored?
  part: {kind: formula}
  symbols: {B: {type: size, also: [batch_size]}, T: {type: size, also: [input_length]}, h: {type: size, also: [num_heads]}}
  key: B h T^2
  correct:
    - Let $S$ be the input length and $N$ the number of heads. It is $B N S^2$.
    - $A = B n_{heads} T^2$
    - "Parameters: $h^2$\n\nActivations: $BhT^2$\n\nGradients: $h^2$\n\nTotal: $2h^2 + BhT^2$"
  wrong:
    - Let $S$ be the batch size. It is $B h S^2$.

a time in two units:
  question: How long does training take?
  part: {kind: number, unit: day, relative: 2%}
  key: 85.6
  correct: [86 days (2054 hours), "86 days, or 2054 hrs", "It has many steps, requiring 86 days."]
  wrong: [86 days or 43 days]
  person: [86 days (1000 hours), 86 days (or 43 days with two cards)]

a size beside a count:
  question: How much memory does it take?
  part: {kind: number, unit: GB, relative: 2%}
  key: 1.34
  person: [335M parameters (1.34 GB in fp32)]

a loss that is written with its variable:
  question: Show it.
  part: {kind: derivation, start: '\frac{\partial C}{\partial w}', end: (p - y) x}
  symbols:
    w: real
    x: {type: real, marks: [n]}
    y: one of 0, 1
    p: = 1 / (1 + e^{-w x})
    C: {type: = -y \ln p - (1 - y) \ln(1 - p), marks: [n]}
  milestones: [p (1 - p), y (1 - p)]
  correct:
    - $\frac{\partial C^n(w)}{\partial w} = -y (1 - p) x + (1 - y) p x = (p - y) x$
    - |
      \begin{align}
      \frac{\partial C}{\partial w} &= -\frac{y}{p} p (1 - p) x + \frac{1 - y}{1 - p} p (1 - p) x, \quad p' = p (1 - p) x \\
      &= -y (1 - p) x + (1 - y) p x \\
      &= (p - y) x
      \end{align}
    - $\frac{\partial C}{\partial w} = -y (1 - \rho) x + (1 - y) p x = (p - y) x$
  person:
    - |
      $$\frac{\partial C}{\partial w} = -y \frac{\partial \ln p}{\partial w} - (1 - y) \frac{\partial \ln(1 - p)}{\partial w}$$
      Here $\frac{\partial \ln(1 - p)}{\partial w} = p x$. So
      $$\frac{\partial C}{\partial w} = -y (1 - p) x + (1 - y) p x = (p - y) x$$

a bound that is shown strictly:
  question: Show that it is concave.
  part: {kind: derivation, start: '\frac{d^2}{dp^2} \ln p', then: \le 0}
  symbols: {p: positive}
  milestones: [p^2]
  correct: ['$\frac{d^2}{dp^2} \ln p = \frac{d}{dp} \frac1p = -\frac{1}{p^2} < 0$']

a weight in terms of moments:
  question: Find the weight.
  part: {kind: derivation, start: '\frac{d}{da} Var(a X + (1 - a) Y) = 0', solve_for: a, end: '\frac{Var(Y)}{Var(X) + Var(Y)}'}
  symbols: {u: positive, v: positive, X: "normal 0, u", Y: "normal 0, v", a: real}
  milestones: []
  correct:
    - $$2 a Var(X) - 2 (1 - a) Var(Y) = 0$$ $$a = \frac{Var(Y)}{Var(X) + Var(Y)}$$
    - $$2 a u - 2 (1 - a) v = 0$$ $$a = \frac{v}{u + v}$$ When $u = v = 1$, we get $a = 1/2$.
  wrong:
    - $$2 a u - 2 (1 - a) v = 0$$ $$a = \frac{u}{u + v}$$

a count with something after it:
  question: A dense layer maps 30 inputs to 20 outputs, with biases. How many parameters has it?
  part: {kind: number}
  key: 620
  correct:
    - |2
        600
      +  20
      -----
        620
  wrong: [600 parameters]
  person: [620 (+20 biases), 600 (+20 biases), 'Weights: 600. Adding the biases, 20.']

a count of steps:
  question: There are 1000 examples in batches of 50. How many steps do 3 epochs take?
  part: {kind: number}
  key: 60
  correct: [60 steps]
  person: [60 steps per epoch]

a count that is rounded up:
  question: A job needs 100 GB. How many cards of 16 GB are needed?
  part: {kind: number}
  key: 7
  person: [100/16 = 6.25 (so 7), '100/16 = 6.25, so 7 V100s']
  wrong: [100/16 = 6.25]

an amount in another multiple:
  question: How many FLOPs does the step take? Answer in GFLOP.
  part: {kind: number, unit: GFLOP, relative: 1%}
  key: 30
  correct: [30 GFLOPs]
  person: [3e10, about 29-31]
  wrong: [3e9]

a share under a caption:
  question: A model has 10M weights in attention and 30M in MLPs. What percentage is in the MLPs?
  part: {kind: number, unit: '%'}
  key: 75
  correct: ['MLPs: 75%, attention: 25%']
  wrong: ['MLPs: 60%, attention: 40%']

a formula that is then rounded:
  question: Count the parameters of a dense layer with biases.
  part: {kind: formula}
  symbols: {m: size, n: size}
  key: m n + n
  correct: [m*n + n ≈ m*n, m*n + n ~ m*n]
  wrong: [m*n]

cases in sentences:
  question: The loss is $L = r^2$ for $r \le 1$ and $2r - 1$ otherwise. Give $dL/dr$.
  part: {kind: formula}
  symbols: {r: real}
  key: 2 \min(r, 1)
  correct:
    - 'For $r \le 1$: $dL/dr = 2r$. For $r > 1$: $dL/dr = 2$.'
    - $dL/dr = 2r$ when $r \le 1$ and $2$ when $r > 1$
    - $dL/dr = 2r$ if $r \le 1$, else $2$
  person:
    - 'For $r \le 1$: $dL/dr = 2r$. For $r > 1$: $dL/dr = 1$.'
  wrong:
    - $dL/dr = 2r$ if $r \le 1$, else $0$

a vector by cases:
  question: Let $L = \max(0, w^T x)$. Give $\nabla_w L$.
  part: {kind: formula}
  symbols: {d: size, w: vector d, x: vector d}
  key: x 1\{w^T x > 0\}
  correct:
    - If $w^T x > 0$, $\nabla_w L = x$. If $w^T x \le 0$, $\nabla_w L = 0$.
    - $\nabla_w L = \begin{cases} x & w^T x > 0 \\ 0 & \text{otherwise} \end{cases}$
  wrong:
    - $\nabla_w L = \begin{cases} 0 & w^T x > 0 \\ x & \text{otherwise} \end{cases}$

a remark after the result:
  question: Let $f(x) = x^T A x + c\, x^T x$. Compute $\nabla f(x)$.
  part: {kind: formula}
  symbols: {n: size, A: 'matrix n, n', x: vector n, c: real}
  key: (A + A^T) x + 2 c x
  correct:
    - $\nabla f = (A + A^T) x + 2 c x$. If $A$ is symmetric, $\nabla f = 2 A x + 2 c x$.
  person:
    - $\nabla f = (A + A^T) x + 2 c x$. Without the penalty, $\nabla f = (A + A^T) x$.
    - $\nabla f = (A + A^T) x$. The penalty adds $2 c x$ to this.
    - $\nabla f = 2 A x + 2 c x$. If $A$ is symmetric, $\nabla f = (A + A^T) x + 2 c x$.
  wrong:
    - $\nabla f = 2 A x + 2 c x$. If $A$ is diagonal, $\nabla f = 2 (A + c) x$.

a column of formulas:
  question: Give the gradient of $x^2 y$.
  part: {kind: formula}
  symbols: {x: real, y: real}
  key: (2 x y, x^2)
  correct: ['$\binom{2xy}{x^2}$']
  person: ['$[2xy \quad x^2]^T$']
  wrong: ['$\binom{x^2}{2xy + 1}$']

an update or its step:
  question: Give the gradient descent update of $w$ for the loss $w^2$, with step size $\eta$.
  part: {kind: formula}
  symbols: {w: real, \eta: positive}
  key: w - 2 \eta w
  correct: ['$w \leftarrow w - 2 \eta w$']
  person: ['$\Delta w = -2 \eta w$', '$\Delta w = w - 2 \eta w$']
  wrong: ['$\Delta w = 2 \eta w$']

the right formula under another name:
  question: Give the estimate of the rate.
  part: {kind: formula, name: [\lambda]}
  symbols: {n: size, t: positive, \lambda: positive, \pi: positive}
  key: n / t
  correct: ['$\hat\lambda = n / t$']
  person: ['$\frac{1}{\hat\lambda} = n / t$', '$\lambda^{-1} = n / t$', '$\pi = n / t$']

brackets that are left out:
  question: Give the log odds.
  part: {kind: formula}
  symbols: {p: 'strictly between 0, 1'}
  key: \log((1 - p) / p)
  person: ['\log (1 - p) / p', log(1-p/1-p)]
  wrong: ['\log(p / (1 - p))']

habits in a chain:
  question: Show it.
  part: {kind: derivation, start: '\frac{df}{dx}', end: 1 + f^2}
  symbols: {x: 'between -1, 1', f: = \sin(x) / \cos(x)}
  milestones: [\cos(x)^2]
  correct:
    - $$f'(x) = \frac{\cos^2 x + \sin^2 x}{\cos^2 x} = 1 + f^2(x)$$
    - $$\frac{df}{dx} = \frac{\cos^2 x + \sin^2 x}{\cos^2 x} \;\;(1)$$ $$= 1 + f^2 \quad -(2)$$
  person:
    - '$$\frac{df}{dx} = \frac{\cos^2 x + \sin^2 x}{\cos^2 x} = 1 + f^2$$ Origin: $\frac{df}{dx} = 1$. Edge: $\frac{df}{dx} = 3$.'
    - I drop the denominator. $$\frac{df}{dx} = \cos^2 x + \sin^2 x = 1 + f^2$$
  wrong:
    - $$\frac{df}{dx} = \cos^2 x + \sin^2 x = 1 + f^2$$

a strict bound that fails at zero:
  question: Show that it is convex.
  part: {kind: derivation, start: '\frac{d^2}{dx^2} x^4', then: \ge 0}
  symbols: {x: real}
  milestones: [x^3]
  correct: ['$\frac{d^2}{dx^2} x^4 = \frac{d}{dx} 4 x^3 = 12 x^2 \ge 0$']
  person: ['$\frac{d^2}{dx^2} x^4 = \frac{d}{dx} 4 x^3 = 12 x^2 > 0$']

a slope through the origin:
  question: Find the slope.
  part: {kind: derivation, start: '\frac{\partial J}{\partial w} = 0', solve_for: w}
  symbols: {n: size, i: dummy 1..n, x_i: positive, y_i: real, w: real, J: = \sum_i (y_i - w x_i)^2}
  key: \sum_i x_i y_i / \sum_i x_i^2
  milestones: []
  correct:
    - $$\frac{d}{dw} w^2 \sum_i x_i^2 - 2 w \sum_i x_i y_i = 0$$ $$2 \sum_i x_i (w x_i - y_i) = 0$$ $$w = \frac{\sum_i x_i y_i}{\sum_i x_i^2}$$
  person:
    - $$-2 \sum_i x_i (y_i - w x_i) = 0$$ $$w = \frac{\sum_i x_i y_i}{\sum_i x_i^2}$$ which simplifies to $\frac{\sum_i y_i}{\sum_i x_i}$.
    - $$-2 \sum_i x_i (y_i - w x_i) = 0$$ $$w = \overline{xy} / \overline{x^2}$$

an equation editor's braces:
  question: Give the normal equations' matrix.
  part: {kind: formula}
  symbols: {n: size, X: 'matrix n, n', a: vector n}
  key: \langle a, a \rangle X^T X
  correct: ['$\left\langle {{a},{a}} \right\rangle {\left( {X} \right)^T}X$']
  wrong: ['$\left\langle {{a},{a}} \right\rangle X{\left( {X} \right)^T}$']

a power after an editor's call:
  question: Give the variance.
  part: {kind: formula}
  symbols: {x: real, g(z): = z + 1}
  key: (x + 1)^2
  correct: ['$g{\left( x \right)^2}$', '$g{{\left( x \right)}^2}$']
  wrong: ['$g\left( {x^2} \right)$']

a comma in a declared subscript:
  question: Give the slope.
  part: {kind: formula}
  symbols: {"s_{XY}": real, s_X: positive}
  key: s_{XY} / s_X^2
  correct: ['$s_{X,Y} / s_X^2$']

entries under headings:
  question: Compute the error rates of model A and of model B.
  part: {kind: number, labels: [[a], [b]]}
  key: (0.25, 0.5)
  correct:
    - |
      For model B:
      It misses 4 of the 8 points, so $err = 4/8 = 0.5$.
      For model A:
      It misses 2 of the 8 points, so $err = 2/8 = 0.25$.
      Model A is better.
  person:
    - |
      For model A:
      It misses 4 of the 8 points, so $err = 4/8 = 0.5$.
      For model B:
      It misses 2 of the 8 points, so $err = 2/8 = 0.25$.

a bound that is worked out:
  question: Give an upper bound on $P(X \ge 8)$ by Markov's inequality.
  part: {kind: number}
  key: 1/4
  correct: ['The mean is 2, so $P(X \ge 8) \le \frac{E[X]}{8} = \frac{2}{8} = 0.25$']
  person: ['The mean is 2, so $P(X \ge 8) \ge \frac{E[X]}{8} = \frac{2}{8} = 0.25$']

a least count that is rounded up:
  question: Find the least $n$.
  part: {kind: number}
  key: 28
  correct: [$n = 27.04 = 28$]
  person: [$n = 25.04 = 28$]

an objective with a name of the student's:
  question: Find the minimum.
  part: {kind: derivation, start: '\frac{d}{dx} (x^2 - 2 b x) = 0', solve_for: x}
  symbols: {x: real, b: real}
  key: b
  milestones: []
  correct:
    - $$f(x) = x^2 - 2 b x$$ $$\frac{df(x)}{dx} = 2x - 2b = 0$$ $$x = b$$
    - $$LL(x) = x^2 - 2 b x$$ $$dLL(x)/dx = 2x - 2b = 0$$ $$x = b$$
  wrong: ['$$f(x) = x^2 - 2 b x$$ $$\frac{df(x)}{dx} = 2x - b = 0$$ $$x = b/2$$']

a square is never negative:
  question: Show that the outer product is positive semidefinite.
  part: {kind: derivation, start: x^T u u^T x, sign: \ge, end: '0'}
  symbols: {n: size, x: vector n, u: vector n}
  correct: ['$x^T u u^T x = (x^T u)(u^T x) = (x^T u)^2 \ge 0$']
  person: ['$x^T u u^T x = (\sqrt{x^T u u^T x})^2 \ge 0$']

a bracket too many:
  question: Show it.
  part: {kind: derivation, start: 'E[(X - m)^2]', end: 'E[X^2] - m^2'}
  symbols: {m: real, X: 'normal m, 1'}
  milestones: [2 m^2]
  correct: ['$E[(X - m)^2] = E[(X^2 - 2 m X + m^2] = E[X^2] - 2 m^2 + m^2 = E[X^2] - m^2$']

a norm that the problem defines:
  question: Show that it scales.
  part: {kind: derivation, start: f(c x), end: '|c| f(x)'}
  symbols: {n: size, i: dummy 1..n, c: real, x: vector n, z: vector n, f(z): = \sum_i |z_i|}
  milestones: ['|c| |x_i|']
  person: ['$f(c x) = \|c x\| = \sum_i |c| |x_i| = |c| f(x)$']

a size under a matrix:
  question: Give the matrix.
  part: {kind: number}
  key: '[[1, 2], [3, 4]]'
  correct:
    - $\begin{bmatrix} 1 & 2 \\ 3 & 4 \end{bmatrix}_{2x2}$
    - $\begin{bmatrix} 1 & 2 \\ 3 & 4 \end{bmatrix}_{(2 \times 2)}$

a sum whose bounds are typed in other ways:
  question: Give the gradient $\nabla_w L$.
  part: {kind: formula}
  symbols: &samples {n: size, d: size, i: dummy 1..n, x_i: vector d, y_i: real, w: vector d}
  key: \sum_i (w^T x_i - y_i) x_i
  correct:
    - $\sum_{i}^{} (w^T x_{i}^{} - y_i) x_i$
    - $\sum_{}^{} (w_{}^T x_i - y_i) x_i$
    - $\sum_{(x_i, y_i) \in D} (w^T x_i - y_i) x_i$
    - $\sum_{x_i \in X} (w^T x_i - y_i) x_i$
    - sum(i=1 to n) (w^T x_i - y_i) x_i
    - SUM(i=1,n)[(w^T x_i - y_i) * x_i]
    - grad = Σ(i=1..n) (w^T x_i - y_i) x_i
    - sum from i = 1 to n of (w^T x_i - y_i) x_i
    - grad = sum over all i of (w^T x_i - y_i) x_i
    - We sum over i (the samples) and get $\sum_i (w^T x_i - y_i) x_i$.
    - \newfont{\fat}{cmbx10} $\sum_i (\mbox{\fat w}^T {\bfseries x}_i - y_i) x_i$
    - \DeclareMathAlphabet{\fat}{OML}{cmm}{b}{it} $\sum_i (\fat{w}^T x_i - y_i) x_i$
    - "$\\begin{pmatrix} \\sum_i (w^T x_i - y_i) x_{i1} &\n \\dots &\n \\sum_i (w^T x_i - y_i) x_{id} \\end{pmatrix}^T$"
  wrong:
    - sum(i=2 to n) (w^T x_i - y_i) x_i
    - sum from i = 1 to n - 1 of (w^T x_i - y_i) x_i
    - $\begin{pmatrix} \sum_i y_i x_{i1} \\ \vdots \\ \sum_i y_i x_{id} \end{pmatrix}$
  person:
    - $\sum_{x_i \in S} (w^T x_i - y_i) x_i$

indices with primes that the problem declares:
  question: Give the expected reward in the state $s$.
  part: {kind: formula}
  symbols:
    {N: size, s: index 1..N, a: "one of 0, 1", "s'": index 1..N, r: "one of -1, 0, 3", p: "joint s', r, s, a", \pi: "joint a, s"}
  key: \sum_a \pi(a \mid s) \sum_{s', r} r p(s', r \mid s, a)
  correct:
    - $\sum_{a \in \mathcal{A}(s)} \sum_{s' \in \mathcal{S}} \sum_{r \in \mathcal{R}} r \pi(a|s) p(s', r|s, a)$
    - $\sum_a \sum_{s^\prime} \sum_r r \pi(a|s) p(s^\prime, r|s, a)$
  wrong:
    - $\sum_a \sum_{s'} \sum_r r p(s', r|s, a)$

ones, rows and basis vectors that are not declared:
  question: Give entry $i$ of the centred prediction.
  part: {kind: formula}
  symbols: {n: size, i: index 1..n, H: "matrix n, n", y: vector n}
  key: \sum_j H_{ij} y_j - \frac1n \sum_j y_j
  correct:
    - $((H - \frac1n 11^T) y)_i$
    - $((H - \frac{1 1^\top}{n}) y)_i$
    - $H_i y - \frac{21^T y}{2n}$
    - $e_i^T H y - \frac1n 1^T y$
  person:
    - $H_i^T y - \frac1n 1^T y$
    - $y^T H e_i - \frac1n 1^T y$

a number with its work or its sign repeated:
  question: What share of the samples is used?
  part: {kind: number}
  key: "0.01"
  correct: [0.01 (0.1*0.1), 1% percent (10% x 10%)., A 1% share., 1 per cent]
  wrong: [0.04 (0.2*0.2), 2% percent]

a matrix with a comment in it:
  question: Give the Jacobian $J$.
  part: {kind: number}
  key: "[[1, 2], [3, 4]]"
  correct:
    - "$J = \\begin{bmatrix} 1 & 2 \\\\[1ex] % <- 1ex more room\n 3 & 4 \\end{bmatrix}$"

a function whose argument is left out under a variance:
  question: Show that $var[f] = E[f(x)^2] - E[f(x)]^2$.
  part: {kind: derivation, start: "E[(f(x) - E[f(x)])^2]", end: "E[f(x)^2] - E[f(x)]^2"}
  symbols: {K: size, x: index 1..K, p: joint x, f(x): {type: real, over: [1..K]}}
  milestones: ["2 f(x) E[f(x)]"]
  correct:
    - $var[f] = E[(f(x) - E[f(x)])^2] = E[f(x)^2 - 2 f(x) E[f(x)] + E[f(x)]^2] = E[f^2] - E[f]^2$

a verdict that opens its reasons:
  question: "True or false: a deeper tree always has the lower test error."
  part: {kind: choice, options: {"true": [], "false": []}}
  key: "false"
  correct:
    - "{\\bf False}: depth only lowers the training error, it doesn't bound the test error."
    - False, the depth gives no evidence for or against a low test error.
    - "\\\\\nIt is a false statement. \\\\\nA deep tree overfits."
    - "Not true: a deep tree overfits."
    - The given statement is incorrect.
  wrong: [This is a true statement.]
  person: ["False, or maybe true", "True: 0.2\nFalse: 0.8"]

a choice for each of two data splits:
  question: The boundary is linear. Do we expect a line or a forest to perform better on the test set?
  part: {kind: choice, options: {line: [], forest: []}}
  key: line
  correct:
    - The forest should do better on the training set (a flexible model always fits more), and the line on the test set.
    - On the training set the forest, on the test set the line.
    - "Training set: forest\nTest set: line"
    - On the training set, we expect the forest to perform better. On the test set, we expect the line to perform better.
  wrong:
    - The line for training, the forest for testing.
  person:
    - The line will do better on the training set.
    - The forest will do better on the training set.

an option that is a verb:
  question: As $n$ increases, does the variance increase or decrease?
  part: {kind: choice, options: {increase: [], decrease: []}}
  key: decrease
  correct: [It decreases., "The variance decreases, because the errors average out."]
  person: ["When n increases, it goes down.", More data decreases the bias.]

a number after the numbers that it starts from:
  question: A layer has stride 1 and a $5 \times 5$ kernel. How much padding on each side keeps the size?
  part: {kind: number}
  key: "2"
  correct:
    - Since the kernel size is 5x5, we need to pad by 2 around the image.
    - Since the stride is 1, and the kernel is of size (5x5), you need to pad the image with 2 zeroes on each side.
    - A padding of 2 is required to gain 4 in both directions.
    - 2 pixels, one for each lost row.
    - "The padding is 2.\n\nDoing a reverse check: the size stays as it is."
  wrong:
    - Since the kernel size is 5x5, the padding is 4.
  person:
    - We shrink it by 2.

a size beside sizes that the question has:
  question: Maps of $64 \times 64$ are pooled over $2 \times 2$ windows. What are the dimensions of the pooled maps?
  part: {kind: number, dimensions: true}
  key: (32, 32)
  correct:
    - When we use a size of $2\times2$, the resolution is halved. If the input has dimensions $64\times64$, then the pooled maps have dimensions $32\times32$
    - The maps will have a size of 32\*32 because of the window of size 2\*2.
  wrong:
    - The pooled maps have dimensions 64x64.

entries that are given setting by setting:
  question: Give the estimate for $D_1$ and for $D_2$.
  part: {kind: number}
  key: (1/2, 1/5)
  correct:
    - "In general $p = \\frac{heads}{flips}$.\nFor $D_1$: $p = \\frac{1}{2}$\\\\\nFor $D_2$: $p = \\frac{2}{10} = 0.2$"
    - "For $D_2$ it is 0.2, and for $D_1$ it is 0.5."
  person:
    - "For $D_2$ it is 0.5, and for $D_1$ it is 0.2."

entries under captions that set a letter:
  question: For $k = 1$ and $k = 3$, what is the error?
  part: {kind: number}
  key: (0.1, 0.3)
  correct: ["k = 1: 0.1\nk = 3: 0.3", "k = 3: 0.3\nk = 1: 0.1"]

entries that a statistic's argument tells apart:
  question: Give the rank of $A$ and the rank of $B$.
  part: {kind: number, labels: [[a], [b]]}
  key: (2, 3)
  correct: ["Since $a_1 + a_2 = a_3$,\n$$\\boxed{rank(A) = 2}$$\nSince $b_1 \\ne b_2$,\n$$\\boxed{rank(B) = 3}$$"]

the last of a run of steps:
  question: Make one pass over the data, and give the final weight vector $w$.
  part: {kind: number}
  key: (2, -3)
  correct: ["$w_0 = [4, 0]$\n\n$w_1 = [3, -1]$\n\n$w_2 = [3, -1] + [-1, -2] = [2, -3]$"]
  person:
    - "$w_0 = [4, 0]$\n\n$w_1 = [2, -3]$\n\n$w_2 = [3, -1]$"
    - "$w_1 = [3, -1]$\n\n$w_7 = [2, -3]$"

a formula that closes a page of prose:
  question: Give the regularisation parameter of the new problem.
  part: {kind: formula}
  symbols: {a: positive, b: positive}
  key: a (1 - b)
  correct:
    - We stack $\sqrt{ab} I$ below $X$. Then $\|y' - X'w\| = \|y - Xw\| + ab \|w\|$. Thus it is a lasso with regularisation parameter $a(1-b)$.
    - "The parameter, by the results from part a: $(\\frac{a(}{1} - ab$ \\\\\nFinally, we arrive at: $a - ab$ QED"

two norms that are equal by their squares:
  question: Show that $\|Ux\| = \|x\|$.
  part: {kind: derivation, start: \|U x\|, end: \|x\|}
  symbols: {n: size, U: orthogonal n, x: vector n}
  milestones: [x^T U^T U x]
  correct:
    - $\|Ux\|^2 = (Ux)^T (Ux) = x^T U^T U x = x^T x = \|x\|^2$, so $\|Ux\| = \|x\|$.
  person:
    - $\|Ux\|^2 = x^T U^T x = x^T x = \|x\|^2$, so $\|Ux\| = \|x\|$.
    - $\|Ux\|^2 = \|x\|^2$, so $\|Ux\| = \|x\|$.

a chain that ends in the definition of its end:
  question: Show that adding $c$ to all scores changes no probability.
  part: {kind: derivation, start: softmax(o + c)_y, end: softmax(o)_y}
  symbols: {K: size, o: vector K, y: index 1..K, c: real}
  milestones: [\exp(o_y + c)]
  correct:
    - $softmax(o + c)_y = \frac{e^{o_y + c}}{\sum_k e^{o_k + c}} = \frac{e^c e^{o_y}}{e^c \sum_k e^{o_k}} = \frac{e^{o_y}}{\sum_k e^{o_k}}$
  wrong:
    - $softmax(o + c)_y = \frac{e^{o_y}}{\sum_k e^{o_k}}$

a chain rule whose factors are worked out beside it:
  question: Show that $\partial C/\partial w_i = (p - y) x_i$.
  part: {kind: derivation, start: '\frac{\partial C}{\partial w_i}', end: (p - y) x_i}
  symbols:
    {d: size, i: index 1..d, w: vector d, x: vector d, y: "one of 0, 1", p: "= 1/(1 + e^{-w^T x})", C: = -y \ln p - (1 - y) \ln(1 - p)}
  milestones: [y/p, (1 - y)/(1 - p)]
  correct:
    - |
      $$\frac{\partial C}{\partial w_i} = \frac{\partial C}{\partial p} \frac{\partial p}{\partial w_i}$$
      $$\frac{\partial C}{\partial p} = \frac{p - y}{p (1 - p)}$$
      $$\frac{\partial C}{\partial w_i} = (p - y) x_i$$
    - $\frac{\partial C}{\partial w_i} = (\frac{1-y}{1-p} - \frac{y}{p}) \frac{\partial p}{w_i} = (p - y) x_i$
    - $\frac{\partial C}{\partial w} = (\frac{1-y}{1-p} - \frac{y}{p}) p (1 - p) x = (p - y) x$
  person:
    - |
      $$\frac{\partial C}{\partial w_i} = \frac{\partial C}{\partial p} \frac{\partial p}{\partial w_i}$$
      $$\frac{\partial C}{\partial w_i} = (p - y) x_i$$
    - |
      $$\frac{\partial C}{\partial w_i} = (\frac{1-y}{1-p} - \frac{y}{p}) p (1 - p) x_i = (p - y) x_i$$
      Here $1 - p = 1 - \frac{1}{1 + e^{-w^T x}} = \frac{1}{1 + e^{-w^T x}}$.

a claim that is stated after its work:
  question: Show that $t = 2 h - 1$.
  part: {kind: derivation, start: t, end: 2 h - 1}
  symbols: {z: real, h: "= 1/(1 + e^{-2z})", t: "= (e^z - e^{-z})/(e^z + e^{-z})"}
  milestones: ["2 e^{2z}"]
  correct:
    - $2h - 1 = \frac{2e^{2z}}{1 + e^{2z}} - 1 = \frac{e^{2z} - 1}{e^{2z} + 1}$. Therefore $t = 2h - 1$.
  person:
    - $2h - 1 = \frac{2e^{2z}}{1 + e^{2z}} - 1 = \frac{e^{2z} + 1}{e^{2z} + 1}$. Therefore $t = 2h - 1$. But that fails.

a bound on two factors under weights:
  question: Show that the square of the mean is at most the mean of the squares.
  part: {kind: derivation, start: (\sum_i p_i x_i)^2, sign: \le, end: \sum_i p_i x_i^2}
  symbols: {n: size, i: dummy 1..n, p: distribution n, x_i: real}
  correct:
    - $(\sum_i p_i x_i)^2 = \sum_i \sum_j p_i p_j x_i x_j \le \sum_i \sum_j p_i p_j \frac{x_i^2 + x_j^2}{2} = \sum_i p_i x_i^2$

an entry whose own term is set apart from a sum:
  question: Give $\partial f / \partial u_i$ for $f = u^T A u$.
  part: {kind: derivation, start: \nabla_u f, without: [derivative]}
  symbols: {n: size, u: vector n, A: "matrix n, n", f: = u^T A u}
  milestones: [A u]
  correct:
    - $\frac{\partial f}{\partial u_i} = \sum_{k=1, k \ne i}^n u_k A_{ik} + \sum_{k=1, k \ne i}^n u_k A_{ki} + 2 u_i A_{ii} = \sum_k u_k (A_{ik} + A_{ki})$, so $\nabla_u f = (A + A^T) u$.

a number whose source is broken or braced in odd places:
  question: What is the entropy $H$, in bits?
  part: {kind: number}
  key: 2
  correct:
    - "$H = \\frac\n  {4}\n  {2}$"
    - "$H = \\sqrt\n{4}$"
    - $H = -4 \cdot 0.25\log_20.25$
    - $\log_24$
    - H = 2(bits)
    - H = 2 \
    - $H = \log_2(4$)
    - "\\begin{equation}\\begin{array}{l}{H = 1 + 1} \\\\ {= 2}\\end{array}\\end{equation}"
    - "\\begin{equation}{H = 4/2}\n{= 2}\\end{equation}"
    - "Its entropy/uncertainty is 2."
    - $H = 1 + 1 = 2 = \text{entropy}$
  wrong:
    - $\log_28$
  person:
    - $H = 1 + 1 = 2 = \text{loss}$

boxes around the steps on the way:
  question: How many are there in all?
  part: {kind: number}
  key: 14
  correct:
    - "$\\boxed{a = 9 - 2 = 7}$\n\n$\\boxed{b = 2 \\cdot 7 = 14}$"
  person:
    - "$\\boxed{a = 5 - 2 = 3}$\n\n$\\boxed{b = 2 \\cdot 7 = 14}$"

a rule in letters above its table:
  question: Give the shares $r_{nk}$, with a row for each point.
  part: {kind: number}
  key: "[[0.1, 0.9], [0.8, 0.2]]"
  correct:
    - "$$r_{nk} = \\frac{p_k}{\\sum_j p_j}$$\nWe get:\n\n| | A | B |\n|-|-|-|\n| x | 0.1 | 0.9 |\n| y | 0.8 | 0.2 |"

one value for two names:
  question: Give the weights $\alpha_1$ and $\alpha_2$.
  part: {kind: number}
  key: (1/4, 1/4)
  correct:
    - The constraint is $\alpha_1 - \alpha_2 = 0$. So $\alpha_1 = \alpha_2 = 1/4$, and $w = 3$, $b = 0$.
  wrong:
    - The constraint is $\alpha_1 - \alpha_2 = 0$. So $\alpha_1 = \alpha_2 = 1/2$.
    - $\alpha_1 = \alpha_2 = 1/4$ or $\alpha_1 = \alpha_2 = 1/2$

one value for a name and its neighbour:
  question: Give the weight $\alpha_2$.
  part: {kind: number}
  key: 1/4
  correct:
    - By symmetry $\alpha_1 = \alpha_2 = 1/4$. Then $w = 3$.

one value for two labelled entries:
  question: Give the slope and the offset.
  part: {kind: number, labels: [[a, slope], [b, offset]]}
  key: (2, 2)
  correct:
    - We have $a + b = 4$ and $c = 7$. So $a = b = 2$. Then $d = 9$.

a vector in other dress:
  question: Give the weights $w$.
  part: {kind: number}
  key: (-1, 2, 0)
  correct:
    - $w = <-1, 2, 0>$
    - $\omega = (-1, 2, 0)$, where the margin is $\gamma = 3$. The point $(1, 1, 1)$ lies on it.
    - "Write $w = \\begin{bmatrix} w_1 \\\\ w_2 \\\\ w_3 \\end{bmatrix}$. We need\n$$w_2 \\ge 2$$\nHence $w_1 = -1, w_2 = 2, w_3 = 0$\n$$w^* = (-1, 2, 0)$$"
    - "$$w = -\\begin{bmatrix} 1 & 0 \\\\ 0 & 1 \\\\ 0 & 0 \\end{bmatrix}\n\\begin{bmatrix} 1 \\\\ -2 \\end{bmatrix}$$"

a factor of a decomposition:
  question: Give the diagonal factor.
  part: {kind: number}
  key: "[[2, 0], [0, 3]]"
  person:
    - $\begin{pmatrix} 1 & 0 \\ 4 & 1 \end{pmatrix} \begin{pmatrix} 2 & 0 \\ 0 & 3 \end{pmatrix} \begin{pmatrix} 1 & 4 \\ 0 & 1 \end{pmatrix}$

the shape of a matrix whose name has the letters of width and height:
  question: What is the shape of $W_h$?
  part: {kind: number, dimensions: true}
  key: (10, 50)
  correct:
    - The shape of $W_h$ is $(10, 50)$
    - $W_h$ shape is $(10, 50)$ and $b_h$ shape is $(1, 50)$
    - Since $x \in \mathbb{R}^{1 \times 10}$, we need $W_h \in \mathbb{R}^{10 \times 50}$.
    - The input is $x \in \mathbb{R}^{1 \times 10}$, so the shape is $10 \times 50$.
  wrong:
    - Since $V \in \mathbb{R}^{10 \times 50}$, we need $W_h \in \mathbb{R}^{50 \times 3}$.
    - $\mathbb{R}^{10 \times 50}$ or $\mathbb{R}^{50 \times 10}$

the size of a square kernel:
  question: What is the size of the kernel?
  part: {kind: number, dimensions: true}
  key: (5, 5)
  person:
    - The kernel size is 5.
    - $F = 28 - 24 + 1 = 5$

an event that is named without its value:
  question: Compute $P(C = T | S = T)$.
  part: {kind: number}
  key: 0.2
  correct:
    - "For C = T\n$$= 0.1 \\alpha$$\nFor C = F\n$$= 0.4 \\alpha$$\n$$P(C | S = T) = 0.1/0.5 = 0.2$$"

a bound that is reached in two steps:
  question: Give an upper bound on the error.
  part: {kind: number}
  key: 0.25
  correct:
    - $P \le v/t^2 \le 4/16 = 0.25$

cases that leave out their boundary:
  question: Give the slope of $\max(0, x)$.
  part: {kind: formula}
  symbols: {x: real}
  key: 1\{x > 0\}
  correct:
    - \begin{cases} 0 & \text{if } x < 0 \\ 1 & \text{else if } x > 0 \\ 0 & \text{else} \end{cases}
  wrong:
    - \begin{cases} 0 & x < -1 \\ 1 & x > 0 \end{cases}
    - \begin{cases} 1 & x < 0 \\ 0 & x > 0 \end{cases}
  person:
    - \begin{cases} 0 & x < 0 \\ 1 & x > 0 \end{cases}

inner products in other dress:
  question: Give the form $q$.
  part: {kind: formula}
  symbols: {n: size, x: vector n, y: vector n, A: positive definite n}
  key: x^T A y
  correct:
    - $q = \langle x, y \rangle_A$
    - $<Ax, y>= x^T A y$
    - $q = x^T A y \qq{(by symmetry)}$
    - "The form is, with the metric\n$$x^T A y$$"
    - "We get\n$$q = x^T A y$$\n$A$ is not singular."
    - |
      \def\each#1{\ifx\each#1\else\define{#1}\expandafter\each\fi}
      \def\define#1{\expandafter\def\csname b#1\endcsname{\mathbf{#1}}}
      \each ABCxyz\each
      $q = \bx^T \bA \by$
  wrong:
    - $q = \langle x, x \rangle_A$

options that are part of a name:
  question: Which class is predicted?
  part: {kind: choice, options: {positive: [pos], negative: [neg]}}
  key: negative
  person:
    - $s_{pos} = 0.1$, $s_{neg} = 0.3$
    - $P(x|pos) = 0.1$

a gradient that is derived by its entries:
  question: Find $\nabla_u f$.
  part: {kind: derivation, start: \nabla_u f, without: [derivative]}
  symbols: {n: size, u: vector n, a: vector n, f: = \sum_i a_i u_i^2}
  milestones: [2 a \odot u]
  correct:
    - $[\nabla_u f]_j = \sum_i a_i {\partial \over \partial u_j} u_i^2 = \sum_i 2 a_i u_i \delta_{ij} = 2 a_j u_j$

a square inside a norm:
  question: Show that $\|x + y\|^2 = \|x\|^2 + 2 x^T y + \|y\|^2$.
  part: {kind: derivation, start: \|x + y\|^2, end: \|x\|^2 + 2 x^T y + \|y\|^2}
  symbols: {n: size, x: vector n, y: vector n}
  milestones: [y^T x]
  person:
    - $\|x + y\|^2 = x^T x + x^T y + y^T x + y^T y = \|x^2\| + 2 x^T y + \|y\|^2$

a rule of calculus in letters of its own:
  question: Minimise $L$.
  part: {kind: derivation, start: dL/dw = 0, solve_for: w}
  symbols: {w: real, a: real, b: positive, L: = (w - a)^2 + b w^2}
  key: a/(1 + b)
  correct:
    - "Recall:\n$$\\frac{d}{du} u^2 = 2u$$\nSo\n$$\\frac{dL}{dw} = 2(w - a) + 2bw = 0$$\n$$w (1 + b) = a$$\n$$w = a/(1 + b)$$"
  wrong:
    - "Recall:\n$$\\frac{d}{du} u^2 = 2u$$\nSo\n$$\\frac{dL}{dw} = 2(w - a) + bw = 0$$\n$$w (2 + b) = 2a$$\n$$w = 2a/(2 + b)$$"

two families with one letter:
  question: Give the new mean $\mu_k$.
  part: {kind: formula}
  symbols:
    {n: size, K: size, k: index 1..K, i: dummy 1..n, x_i: real, "r_{ik}": positive, r_k: "= \\sum_i r_{ik}"}
  key: \frac{\sum_i r_{ik} x_i}{r_k}
  correct:
    - $\mu_k = \frac{\sum_i r_{ik} x_i}{\sum_i r_{i,k}}$
    - $\mu_k = \frac{1}{r_k} \sum_j x_j r_{jk}$
  wrong:
    - $\mu_k = \frac{\sum_i r_k x_i}{r_k}$

a family that a student sums under its own letter:
  question: Give the new mean $\mu_k$.
  part: {kind: formula}
  symbols: {n: size, K: size, k: index 1..K, i: dummy 1..n, x_i: real, "r_{ik}": positive}
  key: \frac{\sum_i r_{ik} x_i}{\sum_i r_{ik}}
  correct:
    - $\mu_k = \frac{1}{r_k} \sum_i r_{ik} x_i$, where $r_k = \sum_i r_{ik}$.
  wrong:
    - $\mu_k = \frac{1}{r_k} \sum_i r_{ik} x_i$, where $r_k = \sum_i r_{ik}^2$.

two indices on a family that has one:
  question: Give the sum.
  part: {kind: formula}
  symbols: {n: size, k: index 1..n, i: dummy 1..n, r_i: real}
  key: \sum_i r_i
  person:
    - \sum_i r_{ik}

a function that is declared with its argument:
  question: Give the kernel.
  part: {kind: formula}
  symbols: {x: vector 2, z: vector 2, \phi(u): function}
  key: \phi(x)^T \phi(z)
  correct:
    - \phi(z)^T \phi(x)
  wrong:
    - \phi(x)^T \phi(x)

a subscript that is only a prime:
  question: Give the entry.
  part: {kind: formula}
  symbols: {n: size, k: index 1..n, z: vector n}
  key: z_k
  person:
    - z_{'}

sums that name no index:
  question: Give the slope.
  part: {kind: formula}
  symbols: {n: size, i: dummy 1..n, x_i: real, y_i: real}
  key: \frac{\sum_i x_i y_i}{\sum_i x_i^2}
  correct:
    - \frac{\sum x y}{\sum x^2}
    - $\frac{\sum xy / n}{\frac{1}{n} \sum x^2}$
  wrong:
    - \frac{\sum x y}{(\sum x)^2}
    - \frac{\sum x y}{x^2}

terms in braces that do not show:
  question: Give the difference.
  part: {kind: formula}
  symbols: {x: real, y: real}
  key: x^2 - y
  correct:
    - $x^2 \color{red}{- y}$
    - $\frac{2 x^2}{2} {- y}$
    - $(x^2 + 1) {- 1 - y}$
    - $x^2 + {-y}$
    - $x^2 + \frac{1}{2} \cdot {-2 y}$
    - $x^2 + \log \exp{-y}$
    - $x^2 + \frac{y}{-1}$
    - "$d = x^2 -\n\\log\n e^y = x^2 - y$"
    - |
      \DeclarePairedDelimiterXPP\squared[1]{1}{(}{)}{^2}{#1}
      $\squared{x} - y$

a floor division inside dollar signs:
  question: How many parameters are there in total?
  part: {kind: number}
  key: 12
  correct:
    - "The side is $s = width // stride$.\n\nTotal: $3 + 4 = 7$\n\nThe total number of parameters is $7 + 5 = 12$"

cases on intervals that are half open:
  question: Give the density $h(z)$.
  part: {kind: formula}
  symbols: {z: real}
  key: \max(0, 1 - |z - 1|)
  correct:
    - "$h(z) = z$ for $z \\in [0, 1]$\n$h(z) = 2 - z$ for $z \\in (1, 2]$\n$h(z) = 0$ otherwise"

a system that is solved with a backslash:
  question: Give the system for $w$.
  part: {kind: relation}
  symbols: {d: size, A: positive definite d, b: vector d, w: vector d}
  key: A w = b
  correct:
    - $w = (2 A) \setminus (2 b)$

defined names that are written with their variable:
  question: Show that $y = x + f(x) + g(x + f(x))$.
  part: {kind: derivation, start: y, end: x + f(x) + g(x + f(x))}
  symbols: {x: real, f: function, g: function, h_1: = x + f(x), y: = h_1 + g(h_1)}
  milestones: [h_1]
  correct:
    - $y = h_1(x) + g(h_1(x)) = x + f(x) + g(x + f(x))$

a mistaken letter beside an identity of open size:
  question: Minimise the loss.
  part: {kind: derivation, start: \nabla_w L = 0, solve_for: w}
  symbols: {n: size, d: size, X: "matrix n, d", y: vector n, w: vector d, L: = \|X w - y\|^2 + \|w\|^2}
  key: (X^T X + I)^{-1} X^T y
  correct:
    - $2X^T(Xw - y) + 2 w = 0$, so $(X^TX + I) w = X^T y$, so $w = (X^TX + I)^{-1} X^T Y$
    - "$$2X^T(Xw - y) + 2 w = 0$$\n$$X^Ty = (X^TX + I) w$$\n$$w = (X^TX + I)^{-1} X^Ty$$"
  wrong:
    - "$$2X^T(Xw - y) + 2 w = 0$$\n$$X^Ty = 3 (X^TX + I) w$$\n$$w = (X^TX + I)^{-1} X^Ty$$"

a list after words that only look like a purpose:
  question: Give the distances.
  part: {kind: number}
  key: (3, 2, 5)
  correct:
    - The distances from (0, 0, 0) for the rows from top to bottom are 3, 2, 5.

a later value that is put forward as the answer:
  question: Give the weights $a$ and $b$.
  part: {kind: number}
  key: (1/4, 3/4)
  correct:
    - "$a = 1/4$ and $b = 3/4$.\n\nSo the answer is $(0.25, 0.75)$."
    - "$a = 1/4$ and $b = 3/4$.\n\nThe margin is $\\boxed{(1, 2)}$."
  person:
    - "$a = 1/4$ and $b = 3/4$.\n\nSo the answer is $(1/2, 1/2)$."
    - "$a = 1/4$ and $b = 3/4$.\n\n$$\\boxed{(1/2, 1/2)}$$"
    - "$a = 1/4$ and $b = 3/4$.\n\nOr it could be $(1/2, 1/2)$."
    - "$a = 1/4$ and $b = 3/4$.\n\nActually, it is $(1/2, 1/2)$."
    - "$a = 1/4$ and $b = 3/4$.\n\nSo the answer is $(q, 1 - q)$."
    - $a = 1/4$ and $b = 3/4$, or its negative.
    - "$$3 a = b, \\text{where } a + b = 1$$\n$$a = 1/4, b = 3/4$$\n\n$$\\boxed{(1/2, 1/2)}$$"

a later value after a box:
  question: Give $p$.
  part: {kind: number}
  key: 1/4
  correct:
    - "$\\boxed{p = 1/4}$\n\nSo the answer is 0.25."
  person:
    - "$\\boxed{p = 1/4}$\n\nSo the answer is 0.5."

a paragraph after the last case:
  question: Give $f$.
  part: {kind: formula}
  symbols: {x: real}
  key: x
  correct:
    - "$f = x$\n\nHere $s$ is the step, which is $1$ if $x > 0$ and $0$ otherwise."
  person:
    - "$f = x$\n\nHere $s$ is the step, which is $1$ if $x > 0$ and $0$ otherwise.\n\nActually, it is $2x$."

an option that is named after an answer in the question's words:
  question: Is the data linearly separable?
  part: {kind: choice, options: {"yes": [], "no": []}}
  key: "no"
  correct:
    - The data is not linearly separable.
  wrong:
    - "The data is not linearly separable.\n\nTherefore, the final answer is yes."
  person:
    - "No. Edit: please ignore the above, I slipped somewhere on the way."

an example that is not claimed:
  question: Give a vector $v$ that is orthogonal to $(1, 0)$.
  part: {kind: witness, witness: v, length: 2}
  example: (0, 1)
  conditions: [{holds: v_1 = 0, otherwise: It is not orthogonal.}]
  correct:
    - We can take $v = (0, 3)$.
  wrong:
    - We can take $v = (2, 3)$.
  person:
    - It is not $v = (0, 3)$.
    - $v = (0, 3)$. But this is wrong.
    - "One such vector is $(0, 3)$.\n\nThe other diagonal gives $(2, 3)$"

a vector whose entries are named first:
  question: Give $f$.
  part: {kind: formula}
  symbols: {x: vector 2}
  key: x_1 x_2
  correct:
    - "Write $x = (x_1, x_2)$ and $z = (z_1, z_2)$.\n$$f = x_2 x_1$$"

lines that an editor has wrapped:
  question: Give $f$.
  part: {kind: formula}
  symbols: {x: real, y: real}
  key: 2 x y
  correct:
    - "\\[ f = 2 x\n\\frac{y^2}{y} = 2 x y \\]"
    - "$f = \\frac{4}{2}\nx y = 2 x y$"
    - "\\begin{align} f &= x y + x\ny = x (y + y) \\\\ &= 2 x y \\end{align}"
    - "$$f = \\frac{4 x\ny}{2} = 2 x y$$"
    - "\\begin{equation}\nf = 2 x y\ng = 3\n\\end{equation}"
    - "\\begin{align}\nf &= 2 x y\ng &= 3 \\\\ h &= 4\n\\end{align}"
    - "The error is\nless than before. We get $f = 2 x y$."
    - "Scaling with a\nfactor of two then yields\n$$f = 2 x y$$"
    - ">\\(f = x y + x y\\)\n>\\(= 2 x y\\)"
    - "| name | value |\r\n|---|---|\r\n| $f$ | $2 x y$ |\r\n| $g$ | $x$ |"

an equation between probabilities:
  question: Show that $P(A \cup B) = 1 - P(A^c \cap B^c)$.
  part: {kind: derivation, start: P(A \cup B), end: 1 - P(A^c \cap B^c)}
  symbols: {A: event, B: event}
  milestones: [P(A \cap B)]
  correct:
    - $P(A \cup B) = P(A) + P(B) - P(A \cap B)$. Hence $P(A \cup B) = 1 - P(A^c \cap B^c)$.
  wrong:
    - $P(A \cup B) = P(A) + P(B) + P(A \cap B)$. Hence $P(A \cup B) = 1 - P(A^c \cap B^c)$.

functions that are numbered in brackets:
  question: Give the value.
  part: {kind: formula}
  symbols: {K: size, i: index 1..K, x: real, f(i): function}
  key: f(i)(x)
  correct:
    - f_i(x)
  person:
    - x f(i)
