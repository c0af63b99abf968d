"""Reading the commands that define macros and environments."""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from itertools import pairwise

from grader.markup.commands import SOLUTIONS
from grader.markup.macros import NO_VALUE, Macro, Parameter
from grader.markup.stream import Malformed, Stream
from grader.markup.tokens import Marker, Primitive, is_command, tokenize

Macros = dict[str, Macro]
"""By name, such as `\\R`. An environment is two: `\\begin{name}` and `\\end{name}`."""
Reader = Callable[[Stream, Mapping[str, Macro]], Macros]

_SPECIFIER = re.compile(r"[\s+!]*(?:([mosgz])|O\{([^{}]*)\})\s*")
_LONGEST_PARAMETER_TEXT = 40
"""In tokens."""


def _name(stream: Stream) -> str:
    stream.accept("*")
    name = [token for token in stream.argument() if not token.isspace()]
    if len(name) != 1 or not is_command(name[0]):
        raise Malformed
    return name[0]


def _word(stream: Stream) -> str:
    stream.accept("*")
    return "".join(stream.argument()).strip()


def _body(stream: Stream) -> tuple[str, ...]:
    """Its line ends are spaces, as they are for TeX: they must not cut the formula in which the macro is used."""
    if stream.upcoming() != "{" and "\n" in (stream.peek(), stream.peek(1)):
        raise Malformed
    body = [token for token in stream.argument() if token]
    while len(body) > 1 and body[0].isspace() and body[1].isspace():
        del body[0]
    return tuple(" " if token == "\n" != after else token for token, after in pairwise([*body, ""]))


def _counted_parameters(stream: Stream) -> tuple[Parameter, ...]:
    """Read `[2][default]`."""
    count = "".join(stream.optional() or "0").strip()
    default = stream.optional()
    if count not in list("0123456789"):
        raise Malformed
    first = Parameter() if default is None else Parameter("optional", tuple(default))
    return (first, *[Parameter()] * 8)[: int(count)]


def _specified_parameters(stream: Stream) -> tuple[Parameter, ...] | None:
    """Read xparse's `{s m O{default}}`. None if it has a kind of argument that is not known here."""
    written = _word(stream)
    if _SPECIFIER.sub("", written):
        return None
    kinds = {"m": Parameter(), "s": Parameter("star"), "o": Parameter("optional", (NO_VALUE,))}
    kinds |= {"g": Parameter("group"), "z": Parameter("size")}
    found = _SPECIFIER.findall(written)
    return tuple(kinds.get(letter) or Parameter("optional", tuple(tokenize(default))) for letter, default in found)


def _new_command(stream: Stream, known: Mapping[str, Macro]) -> Macros:
    name, parameters = _name(stream), _counted_parameters(stream)
    return {name: Macro(_body(stream), parameters)}


def _provide_command(stream: Stream, known: Mapping[str, Macro]) -> Macros:
    provided = _new_command(stream, known).items()
    return {name: macro for name, macro in provided if name not in known or known[name].is_assumed}


def _document_command(stream: Stream, known: Mapping[str, Macro]) -> Macros:
    name, parameters, body = _name(stream), _specified_parameters(stream), _body(stream)
    return {} if parameters is None else {name: Macro(body, parameters)}


def _def(stream: Stream, known: Mapping[str, Macro]) -> Macros:
    name = _name(stream)
    stream.take(stream.blanks())
    stretches: list[list[str]] = [[]]
    for _ in range(_LONGEST_PARAMETER_TEXT):
        if stream.upcoming() == "{":
            break
        if stream.peek() in ("", "\n"):
            raise Malformed
        if (token := stream.pop())[0] == "#":
            stretches.append([])
        else:
            stretches[-1].append(token)
    else:
        raise Malformed
    parameters = [Parameter("delimited", tuple(end)) if end else Parameter() for end in stretches[1:]]
    return {name: Macro(_body(stream), (Parameter("literal", tuple(stretches[0])), *parameters))}


def _expanded_def(stream: Stream, known: Mapping[str, Macro]) -> Macros:
    """`\\edef` takes the meanings that macros have now. Those with arguments are left to their use."""
    ((name, macro),) = _def(stream, known).items()
    body, waiting = [], list(reversed(macro.body))
    while waiting:
        token = waiting.pop()
        if token in known and known[token].is_constant and type(token) is not Primitive:
            stream.charge(len(known[token].body) + 1)
            waiting += reversed(known[token].body)
        else:
            body.append(token)
    return {name: Macro(tuple(body), macro.parameters)}


def _let(stream: Stream, known: Mapping[str, Macro]) -> Macros:
    name = _name(stream)
    stream.accept("=")
    if stream.upcoming() == "{":
        raise Malformed
    meaning = stream.argument()[0]
    if meaning in ("\\relax", "\\undefined"):
        # The usual way to make room for a new definition.
        return {name: Macro((Primitive(name),))}
    return {name: known.get(meaning) or Macro((Primitive(meaning),))}


def _operator(stream: Stream, known: Mapping[str, Macro]) -> Macros:
    name, body = _name(stream), _body(stream)
    letters = "".join(token for token in body if token not in ("\\,", "\\;", "\\!") and not token.isspace())
    return {name: Macro((Primitive("\\operatorname"), "{", *([letters] if letters.isalpha() else body), "}"))}


def _paired_delimiter(stream: Stream, known: Mapping[str, Macro]) -> Macros:
    name, left, right = _name(stream), _body(stream), _body(stream)
    return {name: Macro((*left, "#3", *right), (Parameter("star"), Parameter("optional"), Parameter()))}


def _paired_delimiter_with_body(stream: Stream, known: Mapping[str, Macro], *, has_ends: bool = False) -> Macros:
    """With `has_ends`, something is also set before the first bracket and after the second."""
    name, parameters = _name(stream), _counted_parameters(stream)[:7]
    before = _body(stream) if has_ends else ()
    left, right = (*before, *_body(stream)), (*_body(stream), *(_body(stream) if has_ends else ()))
    body = _body(stream)
    shifted = {f"#{number}": f"#{number + 2}" for number in range(1, 8)} | {"\\delimsize": " "}
    inner = (shifted.get(token, token) for token in body)
    return {name: Macro((*left, *inner, *right), (Parameter("star"), Parameter("optional"), *parameters))}


def _environment(name: str, begin: Sequence[str], end: Sequence[str], parameters: tuple[Parameter, ...] = ()) -> Macros:
    return {f"\\begin{{{name}}}": Macro(tuple(begin), parameters), f"\\end{{{name}}}": Macro(tuple(end))}


def _new_environment(stream: Stream, known: Mapping[str, Macro]) -> Macros:
    name, parameters = _word(stream), _counted_parameters(stream)
    return _environment(name, _body(stream), _body(stream), parameters)


def _document_environment(stream: Stream, known: Mapping[str, Macro]) -> Macros:
    name, parameters, begin, end = _word(stream), _specified_parameters(stream), _body(stream), _body(stream)
    return {} if parameters is None else _environment(name, begin, end, parameters)


def _collecting_environment(stream: Stream, known: Mapping[str, Macro]) -> Macros:
    """`\\NewEnviron` puts the content where `\\BODY` is, and with no `\\BODY` nowhere."""
    name, parameters, body = _word(stream), _counted_parameters(stream), _body(stream)
    return _collecting(name, body, parameters)


def _collecting(name: str, body: Sequence[str], parameters: tuple[Parameter, ...] = ()) -> Macros:
    content = Parameter("delimited", ("\\end", "{", *tokenize(name), "}"))
    tokens = [f"#{len(parameters) + 1}" if token == "\\BODY" else token for token in body]
    return {f"\\begin{{{name}}}": Macro((*tokens, Marker(f"\\end{{{name}}}")), (*parameters, content))}


def _excluded_environment(stream: Stream, known: Mapping[str, Macro]) -> Macros:
    return _environment(_word(stream), ["\\begin", "{", "comment", "}"], ["\\end", "{", "comment", "}"])


def _included_environment(stream: Stream, known: Mapping[str, Macro]) -> Macros:
    return _environment(_word(stream), (), ())


def _box_environment(stream: Stream, known: Mapping[str, Macro]) -> Macros:
    stream.optional()
    name, parameters = _word(stream), _counted_parameters(stream)
    stream.argument()
    return _environment(name, ["\n"], ["\n"], parameters)


def _theorem(stream: Stream, known: Mapping[str, Macro]) -> Macros:
    is_numbered = not stream.accept("*")
    name, shared, title, _ = _word(stream), stream.optional(), _body(stream), stream.optional()
    counter = "".join(shared or name)
    number = tokenize(rf"\newcounter{{{counter}}}\stepcounter{{{counter}}}\arabic{{{counter}}}") * (
        is_numbered and name not in SOLUTIONS
    )
    begin = ("\n", "\\textbf", "{", *title, " ", *number, "}", "\n", "#1", "\n")
    return _environment(name, begin, ["\n"], (Parameter("optional"),))


def _font(stream: Stream, known: Mapping[str, Macro]) -> Macros:
    name = _name(stream)
    stream.argument()
    return {name: Macro(("\\rm", " "))}


def _maths_alphabet(stream: Stream, known: Mapping[str, Macro]) -> Macros:
    name = _name(stream)
    for _ in ("encoding", "family", "series", "shape"):
        stream.argument()
    return {name: Macro(("\\mathbf",))}


def _new_if(stream: Stream, known: Mapping[str, Macro]) -> Macros:
    name = _name(stream)
    setters = {f"\\{name[3:]}{value}": Macro(("\\let", name, f"\\if{value}")) for value in ("true", "false")}
    return {name: Macro((Primitive("\\iffalse"),)), **setters}


_READERS: dict[Reader, str] = {
    _new_command: "newcommand renewcommand DeclareRobustCommand newrobustcmd",
    _provide_command: "providecommand",
    _document_command: "NewDocumentCommand RenewDocumentCommand DeclareDocumentCommand",
    _def: "def gdef",
    _expanded_def: "edef xdef",
    _let: "let",
    _operator: "DeclareMathOperator",
    _paired_delimiter: "DeclarePairedDelimiter",
    _paired_delimiter_with_body: "DeclarePairedDelimiterX",
    partial(_paired_delimiter_with_body, has_ends=True): "DeclarePairedDelimiterXPP",
    _new_environment: "newenvironment renewenvironment",
    _document_environment: "NewDocumentEnvironment RenewDocumentEnvironment",
    _collecting_environment: "NewEnviron RenewEnviron",
    _excluded_environment: "excludecomment excludeversion",
    _included_environment: "includecomment includeversion",
    _box_environment: "newtcolorbox",
    _theorem: "newtheorem",
    _font: "newfont",
    _maths_alphabet: "DeclareMathAlphabet",
    _new_if: "newif",
}
DEFINERS = {f"\\{name}": reader for reader, names in _READERS.items() for name in names.split()}
