"""Reading one problem: its statement with its parts, and its keys."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import product
from pathlib import Path

from grader.course.files import fields_of, text_of
from grader.course.filling import PROSE_FIELDS, filled, filled_fields
from grader.course.layouts import AssignmentFile, PartFields, ProblemFile, SecretFields
from grader.course.model import Part, Problem
from grader.course.parameters import Given, ParameterFields, Parameters, Values
from grader.course.settings import AssignmentError, Fields
from grader.course.suites import suite_of
from grader.course.tasks import CodeTask
from grader.expr.symbols import Symbol, Table
from grader.extraction.asked import Asked
from grader.immutable import immutable
from grader.reading.declarations import Declaration, bar, declare, find, is_entry
from grader.report import Visibility
from grader.submissions.labels import path_of
from grader.submissions.modules import definitions_of
from grader.submissions.owners import EXAMPLE

_FRONT_MATTER = re.compile(r"(\s*---[ \t]*\n.*?\n)---[ \t]*(?:\n|\Z)(.*)", re.DOTALL)
_QUESTION = re.compile(r"\**(?: *\([^()]*\)\.?)?(.*?)(?:\n\s*\n|\n[-*] |\Z)", re.DOTALL)
"""What follows a part's id."""
_KERNEL_PARTS = "it goes with one part of kind `code`, and at most one of kind `speed`"
_NO_KERNEL = "a kernel's parts need it. If tests judge a part of kind `code`, give that part `file` and `defines`"

StandIns = Callable[[str, Table], Sequence[Symbol]]
"""From a part's id and its public symbols."""


@immutable
class _Source:
    """A problem's files as they were read, with what it takes to make the problem of them."""

    name: str
    folder: Path
    reference: Path
    whole: AssignmentFile
    stand_ins: StandIns | None
    fields: Fields
    secrets: Fields
    statement: str


def load_problem(
    name: str, folder: Path, reference: Path, whole: AssignmentFile, stand_ins: StandIns | None
) -> Problem:
    file, secret_file = folder / f"{name}.md", reference / f"{name}.yaml"
    if not (match := _FRONT_MATTER.fullmatch(text_of(file))):
        raise AssignmentError(f"{file}: it must start with its fields, between two lines of `---`")
    fields = fields_of(file, match[1])
    has_secrets = stand_ins is None and secret_file.exists()
    secrets = fields_of(secret_file, text_of(secret_file)) if has_secrets else Fields(secret_file, (), {})
    source = _Source(name, folder, reference, whole, stand_ins, fields, secrets, match[2])
    if not fields.values.keys() & ParameterFields.model_fields:
        return _problem_from(source, None)
    parameters = Parameters(name, fields, whole.seed, whole.limits)

    def with_values(values: Values) -> Problem:
        given = parameters.given(values)
        own = replace(
            source,
            fields=filled_fields(fields, given),
            secrets=filled_fields(secrets, given),
            statement=filled(source.statement, given, fields, "the statement"),
        )
        problem = _problem_from(own, given)
        definition, drawn = repr((fields.values, secrets.values, source.statement)), given.table.symbols
        parts = (
            replace(part, given=given, parameters=drawn, definition=definition)
            if _varies(part, source, parameters)
            else replace(part, table=replace(part.table, symbols=part.table.symbols[len(drawn) :]))
            for part in problem.parts
        )
        solution = filled(problem.solution, given, Fields(reference / "solutions" / f"{name}.md", (), {}))
        return replace(problem, parts=tuple(parts), solution=solution, given=given)

    def worded_with(values: Values) -> tuple[str, str]:
        given = parameters.given(values)
        return filled(fields.values["title"], given, fields), filled(source.statement, given, fields).strip()

    problem = with_values(parameters.common or parameters.drawn(EXAMPLE))
    return replace(problem, parameters=parameters, with_values=with_values, worded_with=worded_with)


def _varies(part: Part, source: _Source, parameters: Parameters) -> bool:
    """Whether its verdicts may depend on the parameters. In doubt they do."""
    own = part.id.partition(".")[2]
    fields = (source.fields.values.get("symbols"), source.fields.values["parts"][own], source.secrets.values.get(own))
    is_computed = part.plugin.is_file() and part.kind != "text" and "key" not in part.secret.values
    has_formulas = part.kind not in ("text", "choice") and parameters.occur_in(" ".join(_formulas_in(fields)))
    is_kernel = part.kind in ("code", "speed") and not part.suite
    return not is_kernel and bool(part.suite or is_computed or has_formulas or "{{" in repr(fields))


def _formulas_in(value: object) -> Iterator[str]:
    if isinstance(value, Mapping):
        yield from _formulas_in([each for name, each in value.items() if name not in ("kind", *PROSE_FIELDS)])
    elif isinstance(value, list | tuple):
        yield from (formula for each in value for formula in _formulas_in(each))
    elif isinstance(value, str):
        yield value


def _problem_from(source: _Source, given: Given | None) -> Problem:
    name, folder, reference, whole, stand_ins = (
        source.name,
        source.folder,
        source.reference,
        source.whole,
        source.stand_ins,
    )
    fields, secrets, statement = source.fields, source.secrets, source.statement
    settings = fields.validated(ProblemFile)
    if len({part.casefold() for part in settings.parts}) < len(settings.parts):
        raise fields.error("parts", "two ids differ only in case, which students' headings ignore")
    for part, secret in secrets.values.items():
        if part not in settings.parts or not isinstance(secret, Mapping):
            raise secrets.error(part, f"expected the fields of one of the parts {', '.join(settings.parts)}")
    drawn = given.table.symbols if given else ()
    with fields.reading("symbols"):
        table = declare(Table(drawn, loose_dot=settings.loose_dot, limits=whole.limits), settings.symbols)
    parts = tuple(
        _part(
            f"{name}.{part}",
            fields.within("parts", part, values=question),
            secrets.within(part, values=secrets.values.get(part, {})),
            table,
            settings.symbols,
            (reference if stand_ins is None else folder / "public") / f"{name}.py",
            repr((fields.values.get("symbols"), settings.loose_dot, question, secrets.values.get(part))),
            whole.visibility,
            stand_ins,
        )
        for part, question in settings.parts.items()
    )
    parts = _with_their_words(parts, statement)
    for each, symbol in product(parts, drawn):
        if each.table.by_spelling[symbol.spellings[0]].body is not symbol.body:
            raise fields.error(
                "parameters", f"`{symbol.name}` is declared as a symbol of {each.id} too. Rename either."
            )
    if unasked := [part.id for part in parts if not list(_places(part.id, statement))]:
        raise fields.error("parts", f"the statement never names `{unasked[0]}`, so students cannot answer it")
    parts = tuple(
        replace(part, suite=suite_of(part.question, name, folder, None if stand_ins else reference))
        if part.kind == "code" and part.question.values
        else part
        for part in parts
    )
    kinds = [part.kind for part in parts if part.kind in ("code", "speed") and not part.suite]
    if sorted(kinds) not in ([["code"], ["code", "speed"]] if settings.code else [[]]):
        raise fields.error("code", _KERNEL_PARTS if settings.code else _NO_KERNEL)
    if settings.code and stand_ins is None and not parts[0].plugin.is_file():
        raise fields.error("code", f"its task belongs in {parts[0].plugin}, which is missing")
    solution = _solution(name, reference, settings.code, parts) if whole.show_solutions and stand_ins is None else ""
    return Problem(name, settings.title, statement.strip(), parts, settings.code, solution)


def _places(part: str, statement: str) -> Iterator[int]:
    """Where an id stands, and not only as the start of a longer one. Compiling a pattern for each id is slower."""
    at = -1
    while (at := statement.find(part, at + 1)) >= 0:
        if not statement[at + len(part) : at + len(part) + 1].isalnum():
            yield at


def _solution(name: str, reference: Path, code: CodeTask | None, parts: Sequence[Part]) -> str:
    """As Markdown, without the heading that repeats the problem's."""
    file = reference / "solutions" / f"{name}.md"
    pieces = [re.sub(r"\A\s*##? .*\n", "", text_of(file))] if file.is_file() else []
    for device in (code.speed or ("cpu", "cuda")) if code else ():
        if code and (file := reference / device / f"{code.function}.py").is_file():
            pieces.append(f"### For the {device}\n\n````python\n{text_of(file)}\n````")
    for suite in filter(None, (part.suite for part in parts)):
        pieces.append(f"````python\n{definitions_of(text_of(reference / 'solutions' / suite.file), suite.defines)}````")
    return "\n\n".join(dict.fromkeys(pieces))


def _with_their_words(parts: tuple[Part, ...], statement: str) -> tuple[Part, ...]:
    """A part's question runs from its id to the end of its paragraph or item."""
    questions = []
    for part in parts:
        matches = (_QUESTION.match(statement, at + len(part.id)) for at in _places(part.id, statement))
        found = next(filter(None, matches), None)
        questions.append(replace(part.asked, text=found[1] if found else ""))
    return tuple(
        replace(
            part,
            asked=replace(own, siblings=[each for each in questions if each is not own]),
            definition=part.definition + repr(questions),
        )
        for part, own in zip(parts, questions, strict=True)
    )


def _part(
    name: str,
    public: Fields,
    private: Fields,
    table: Table,
    problem_symbols: Mapping[str, Declaration],
    plugin: Path,
    definition: str,
    visibility: Visibility,
    stand_ins: StandIns | None,
) -> Part:
    question, public = public.split(PartFields)
    secret, private = private.split(SecretFields)
    with public.reading("symbols"):
        table = declare(table, question.symbols)
    shown = len(table.symbols)
    with private.reading("symbols"):
        table = table.with_symbols(stand_ins(name, table)) if stand_ins else declare(table, secret.symbols)
    hidden = table.symbols[shown:]
    declared = {**problem_symbols, **question.symbols}
    spellings = [other for each in question.name if each in declared for other in declared[each].also]
    with public.reading("barred"):
        own_names = [each for each in question.name if not is_entry(table, each)]
        table = replace(bar(table, [*own_names, *question.barred]), calculus=question.kind == "derivation")
    names = tuple(spelling for each in question.name if (symbol := find(table, each)) for spelling in symbol.spellings)
    return Part(
        name,
        question.kind,
        question.points,
        question.bonus,
        table,
        names,
        public,
        private,
        plugin,
        definition,
        hidden,
        question.visibility or visibility,
        question.key_is_given,
        Asked(name.partition(".")[2], [*question.name, *spellings]),
        headings=tuple(map(path_of, question.headings)),
    )
