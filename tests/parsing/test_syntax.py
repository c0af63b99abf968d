import pytest

from grader.expr.errors import Unreadable
from grader.parsing.syntax import parse
from grader.parsing.syntax_faults import SyntaxFault
from grader.parsing.tokens.stream import Token


def parsed(types):
    return parse([Token(each, each[0], at) for at, each in enumerate(types.split())])


def outline(syntax):
    return f"{syntax.rule}({' '.join(map(outline, syntax.parts))})" if syntax.parts else syntax.rule


@pytest.mark.parametrize(
    ("types", "expected"),
    [
        ("SIGN NAME NAME SIGN SIGN NUMBER", "sum(sign term(name name) sign sign number)"),
        ("NAME TIMES SIGN NUMBER POSTFIX", "term(name times sign postfix(number))"),
        ("NAME INDEX NUMBER COMMA NAME CLOSE SCRIPT OPEN DOTS CLOSE", "script(name(index(number name)) group(dots))"),
        ("NAME IF NAME RELATION NUMBER ELSE NUMBER", "choice(name if relation(name relation number) else number)"),
        ("BEGIN OPEN NAME CLOSE ROW OPEN NUMBER CLOSE ROW CLOSE", "array(row(group(name)) row(group(number)))"),
    ],
)
def test_tokens_are_grouped_by_the_grammar(types, expected):
    assert [outline(item) for item in parsed(types)] == [expected]


@pytest.mark.parametrize(
    ("types", "fault", "at"),
    [
        ("NAME SIGN", SyntaxFault.ENDS_EARLY, 1),
        ("OPEN NAME TIMES CLOSE", SyntaxFault.BRACKET_ENDS_EARLY, 3),
        ("NAME SIGN TIMES NAME", SyntaxFault.MISPLACED, 2),
        ("NAME ELSE NAME", SyntaxFault.MISPLACED, 1),
    ],
)
def test_a_fault_points_at_the_first_token_that_cannot_stand(types, fault, at):
    with pytest.raises(Unreadable) as raised:
        parsed(types)
    assert (raised.value.kind, raised.value.span.start) == (fault, at)
