"""The macros of the usual packages, and those that nearly every preamble defines in one way. This file is data.

A page's own definitions replace them. In an argument list, `s` is an optional star, `z` an optional size such as
`[\\big]`, and `g` an optional group.
"""

import re

_BRACKETS = r"""
\NewDocumentCommand\norm{s z m}{\lVert #3\rVert}
\NewDocumentCommand\abs{s z m}{\lvert #3\rvert}
\NewDocumentCommand\ceil{s z m}{\lceil #3\rceil}
\NewDocumentCommand\floor{s z m}{\lfloor #3\rfloor}
\NewDocumentCommand\inner{s z m g}{\langle #3\IfValueT{#4}{, #4}\rangle}
\NewDocumentCommand\paren{s z m}{(#3)}
\NewDocumentCommand\cbr{s z m}{\{#3\}}
\NewDocumentCommand\sbr{s z m}{[#3]}
\let\enVert\norm \let\Norm\norm \let\envert\abs \let\absolutevalue\abs
\let\ip\inner \let\innerproduct\inner \let\inprod\inner \let\iprod\inner \let\dotp\inner
\let\parens\paren \let\pqty\paren \let\bqty\sbr \let\Bqty\cbr \let\vqty\abs
\NewDocumentCommand\qty{g g}{\IfValueTF{#2}{\num{#1}\si{#2}}{\IfValueT{#1}{(#1)}}}
\newcommand\sfrac[2]{\frac{#1}{#2}}
\newcommand\flatfrac[2]{\frac{#1}{#2}}
"""
_DERIVATIVES = r"""
\NewDocumentCommand\dd{o g}{\,d\IfValueT{#1}{^{#1}}\IfValueT{#2}{ #2}}
\NewDocumentCommand\dv{s o m g}{\frac{d\IfValueT{#2}{^{#2}}\IfValueT{#4}{ #3}}%
{d \IfValueTF{#4}{#4}{#3}\IfValueT{#2}{^{#2}}}}
\NewDocumentCommand\pdv{s o m g g}{\IfValueTF{#5}{\frac{\partial^2 #3}{\partial #4\partial #5}}%
{\frac{\partial\IfValueT{#2}{^{#2}}\IfValueT{#4}{ #3}}{\partial \IfValueTF{#4}{#4}{#3}\IfValueT{#2}{^{#2}}}}}
\NewDocumentCommand\diffp{s o m m}{\frac{\partial\IfValueT{#2}{^{#2}} #3}{\partial #4\IfValueT{#2}{^{#2}}}}
\NewDocumentCommand\diff{o g g}{\IfValueTF{#3}{\frac{d #2}{d #3}}{\,d\IfValueT{#2}{ #2}}}
\let\dif\dd \let\od\dv \let\odv\dv \let\derivative\dv \let\pd\pdv \let\partialderivative\pdv \let\pderivative\pdv
\newcommand\grad{\nabla}
\newcommand\gradient{\nabla}
\newcommand\laplacian{\nabla^2}
"""
_LETTERS = r"""
\newcommand\R{\mathbb{R}}
\newcommand\RR{\mathbb{R}}
\newcommand\reals{\mathbb{R}}
\newcommand\Z{\mathbb{Z}}
\newcommand\E{\mathbb{E}}
\newcommand\EE{\mathbb{E}}
\newcommand\PP{\mathbb{P}}
\NewDocumentCommand\vb{s m}{\mathbf{#2}}
\NewDocumentCommand\vu{s m}{\hat{#2}}
\let\va\vb \let\vect\vb \let\vectorbold\vb
\newcommand\vdot{\cdot}
\newcommand\pmqty[1]{\begin{pmatrix}#1\end{pmatrix}}
\newcommand\bmqty[1]{\begin{bmatrix}#1\end{bmatrix}}
"""
_NUMBERS_AND_UNITS = r"""
\newcommand\num[2][]{#2}
\newcommand\si[2][]{\text{ #2}}
\newcommand\SI[3][]{#2\text{ #3}}
\let\unit\si
\newcommand\byte{B}
\newcommand\second{s}
\newcommand\percent{\%}
\newcommand\per{/}
\def\kilo\byte{kB} \def\mega\byte{MB} \def\giga\byte{GB} \def\tera\byte{TB}
\def\kibi\byte{KiB} \def\mebi\byte{MiB} \def\gibi\byte{GiB} \def\tebi\byte{TiB}
\def\milli\second{ms} \def\micro\second{us} \def\nano\second{ns}
"""
_TEXT = r"""
\newcommand\texorpdfstring[2]{#1}
\NewDocumentCommand\qq{s m}{\quad\text{#2}\quad}
\let\qqtext\qq \def\qand{\qq{and}} \def\qif{\qq{if}} \def\qotherwise{\qq{otherwise}} \def\qfor{\qq{for}}
"""

DEFINITIONS = "".join([_BRACKETS, _DERIVATIVES, _LETTERS, _NUMBERS_AND_UNITS, _TEXT]).replace("%\n", "")
NAMES = frozenset(re.findall(r"\\(?:NewDocumentCommand|newcommand|let|def)(\\[A-Za-z]+)", DEFINITIONS))
