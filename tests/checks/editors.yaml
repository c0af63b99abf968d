# Each key, and the ways in which equation editors and converters write it.
\sum_i (y_i - w^T x_i)^2:
- \sum\limits_{i = 1}^n {{{\left( {{y_i} - {w^T}{x_i}} \right)}^2}}
- \sum\nolimits_i {{{({y_i} - {{\bf{w}}^{\rm{T}}}{{\bf{x}}_i})}^2}}
- \mathop \sum \limits_{i = 1}^n {\left( {{y_i} - {w^T}{x_i}} \right)^2}
- \overset{n}{\underset{i=1}{\sum}}(y_{i}-w^{T}x_{i})^{2}
- \sum_{i = 1}^{n}\left( y_{i} - w^{T}x_{i} \right)^{2}
- \sum_{i=1}^{n}{(y_i-w^Tx_i)}^2
- \sum_{i=1}^{n}{{(y_i-{w}^{T}{x}_{i})}^{2}}
- '{\sum\limits_{i = 1}^n {\left( {{y_i} - {w^T}{x_i}} \right)} ^2}'
- \sum _{ i=1 }^{ n }{ { \left( { y }_{ i }-{ w }^{ T }{ x }_{ i } \right)  }^{ 2 } }
- '{\displaystyle \sum_{i=1}^{n}}\left(y_{i}-w^{T}x_{i}\right)^{2}'
- '{\textstyle \sum_{i}}(y_i-w^Tx_i)^2'
- \underset{i}{\sum}(y_i-w^Tx_i)^2
- \sum_{i=1}^{n}\left(y_{i}-\boldsymbol{w}^{\mathrm{T}} \boldsymbol{x}_{i}\right)^{2}
\log_2(a) + \sin(z)^2:
- '{\log _2}a + {\sin ^2}z'
- '{\log _2}\left( a \right) + {\sin ^2}\left( z \right)'
- '{\log}_{2}{a} + {\sin}^{2}{z}'
- \log_{2}{a} + \sin^{2}{(z)}
- \operatorname{log}_{2}a+\mathrm{sin}^2 z
- '{log}_2(a) + {sin}^2(z)'
- \log _{ 2 }{ a } +\sin ^{ 2 }{ z }
\sigma(z)^2 g(a):
- \sigma {\left( z \right)^2}g\left( a \right)
- '{\sigma ^2}\left( z \right)g(a)'
- \sigma {(z)^2}g(a)
- '{\sigma(z)}^2 {g}(a)'
- '{\sigma \left( z \right)}^{2} g{(a)}'
- '{\sigma}^{2}{(z)} g{\left(a\right)}'
- \sigma\mathopen{}\left(z\right)\mathclose{}^2 g\!\left(a\right)
- \sigma{\left(z \right)}^{2} g{\left(a \right)}
- \sigma^{2}{\left(z \right)} g{\left(a \right)}
(\log a)^2:
- '{\left( {\log a} \right)^2}'
- '{\log ^2}a'
- '{\log(a)}^2'
- \log^{2}{\left(a \right)}
\log((a+b)^2):
- \log {\left( {a + b} \right)^2}
- \log {{\left( {a + b} \right)}^2}
\exp(-z^2/2):
- '{e^{ - \frac{{{z^2}}}{2}}}'
- \exp \left\{ { - \frac{{{z^2}}}{2}} \right\}
- '{{\rm{e}}^{ - {z^2}/2}}'
- '{\mathop{\rm exp}\nolimits} \left( { - {{{z^2}} \over 2}} \right)'
- e^{{-z^2}/{2}}
- \exp{\left(-\frac{z^{2}}{2}\right)}
- '{ e }^{ -\frac { { z }^{ 2 } }{ 2 }  }'
- \mathrm{e}^{-\nicefrac{z^2}{2}}
- e^{-\sfrac{z^2}{2}}
- e^{- \frac{z^{2}}{2}}
- '{e^{{{ - {z^2}} \mathord{\left/ {\vphantom {{ - {z^2}} 2}} \right. \kern-\nulldelimiterspace} 2}}}'
a/(2b):
- '{a \over {2b}}'
- '{a \mathord{\left/ {\vphantom {a {2b}}} \right. \kern-\nulldelimiterspace} {2b}}'
- '{\textstyle{a \over {2b}}}'
- '{a}/{2b}'
- \cfrac{a}{2b}
(A^T A + \lambda I)^{-1} w:
- '{\left( {{A^T}A + \lambda I} \right)^{ - 1}}w'
- '{({{\bf{A}}^{\bf{T}}}{\bf{A}}{\rm{ + }}\lambda {\bf{I}})^{{\rm{ - }}1}}{\bf{w}}'
- '{\left(A^TA+\lambda I\right)}^{-1}w'
- \left(A^{\intercal}A+\lambda\mathbb{I}\right)^{-1}w
- '{{({{A}^{T}}A+\lambda I)}^{-1}}w'
- \left( A^{T}A + \text{λI} \right)^{- 1}w
- (A^{^T}A+\lambda I)^{^{-1}}w
- (A{}^{T}A+\lambda I){}^{-1}w
- '{({A^\prime }A + \lambda I)^{ - 1}}w'
- (A^{'}A+\lambda I)^{-1}w
\|w\|^2 + |z|:
- '{\left\| w \right\|^2} + \left| z \right|'
- '{\left\| {\bf{w}} \right\|_2^2} + \left| {z} \right|'
- '||w|{|^2} + |z|'
- \left\Vert w\right\Vert ^{2}+\left|z\right|
- \parallel w{\parallel ^2} + \mid z\mid
- '{\left| {\left| w \right|} \right|^2} + |z|'
- \left. \parallel w \right.\parallel^{2} + |z|
- '|\left|w\right||^2+|z|'
- '{||w||}^2+{|z|}'
- \left|\left|w\right|\right|_2^2+|z|
\max_i y_i:
- \mathop {\max }\limits_i {y_i}
- \mathop {\max }\limits_{1 \le i \le n} \left\{ {{y_i}} \right\}
- \underset{i}{\mathop{\max }}\,{{y}_{i}}
- \max_{i}{y_i}
- '{\max _i}{y_i}'
- \underset{i}{max}\,y_i
\sqrt{2 a} (\det S)^{-1/2}:
- \sqrt {2a} {\left| S \right|^{ - 1/2}}
- \frac{{\sqrt {2a} }}{{|S{|^{1/2}}}}
- '{(2a)^{\frac{1}{2}}}\det {(S)^{ - \frac{1}{2}}}'
- \sqrt[2]{2a}/\sqrt{\det S}
w^T S^{-1} w:
- '{w^T}{S^{ - 1}}w'
- '{w}^{T}{S}^{-1}{w}'
- w{}^T S^{{-}1} w
- '{{w}^{T}}{{S}^{-1}}w'
- '{w^T}{S^{{\rm{ - 1}}}}w'
- '{w^{\mathop{\rm T}\nolimits} }{S^{ - 1}}w'
'[[a, b],[b, z]]':
- \left[ {\begin{array}{*{20}{c}} a&b\\ b&z \end{array}} \right]
- \left( {\matrix{ a & b \cr b & z \cr } } \right)
- \left[\begin{matrix}a&b\\b&z\\\end{matrix}\right]
- \left\lbrack \begin{matrix} a & b \\ b & z \\ \end{matrix} \right\rbrack
- \left[ \begin{array}{cc}{a} & {b} \\ {b} & {z}\end{array}\right]
- \pmatrix{a&b\\b&z}
\max(z, 0):
- \left\{ {\begin{array}{*{20}{l}} z&{z > 0}\\ 0&{z \le 0} \end{array}} \right.
- \left\{ \begin{array}{l} z,\;\;z > 0\\ 0,\;\;{\rm{otherwise}} \end{array} \right.
- \left\{ {\begin{array}{*{20}{c}} {z,z > 0}\\ {0,z \le 0} \end{array}} \right.
- \max \left\{ {0,z} \right\}
- \max \left( {0,z} \right)
- \left\{\begin{array}{ll}{z} & {\text { if } z>0} \\ {0} & {\text { otherwise }}\end{array}\right.
- \left\{ \matrix{ z & z > 0 \hfill \cr 0 & z \le 0 \hfill \cr} \right.
1\{z > 0\} w_j:
- '{{\bf{1}}_{\left\{ {z > 0} \right\}}}{w_j}'
- 1\left\{ {z > 0} \right\}{w_j}
- '{\mathbb{1}}\left[ {z > 0} \right]{{w}_{j}}'
- 1\left( {z > 0} \right)w{}_j
- '{1_{z > 0}}{w_j}'
2 (z + 1) / (a^2 b):
- \frac2{a^2}(z + 1)\frac1{b}
- \frac2{ab}(z + 1)/{a}
