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
