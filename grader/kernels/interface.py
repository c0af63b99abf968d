"""What a file offers in place of the function that was asked for. Its work may be right all the same."""

import ast
import difflib
from collections.abc import Sequence
from dataclasses import dataclass

from grader.submissions.magics import parsed

_MOST_LISTED = 6
_LONGEST = 200


@dataclass(frozen=True)
class Interface:
    """The function that a task asks for."""

    name: str
    parameters: Sequence[str]

    def __str__(self) -> str:
        return f"{self.name}({', '.join(self.parameters)})"

    def differs_from(self, parameters: Sequence[str]) -> bool:
        """A longer or shorter spelling, as `w` is of `weight`, is taken for the same parameter."""
        pairs = zip(map(str.lower, self.parameters), map(str.lower, parameters), strict=False)
        return not all(ours.startswith(theirs) or theirs.startswith(ours) or ours in theirs for ours, theirs in pairs)


def is_defined(name: str, source: str) -> bool:
    return any(isinstance(node, ast.FunctionDef) and node.name == name for node in _definitions(source))


def defined_in(source: str) -> str:
    """Its classes and functions, in words. Nothing if it has none."""
    found = [_described(node)[:_LONGEST] for node in _definitions(source)]
    more = len(found) - _MOST_LISTED
    return ", ".join(found[:_MOST_LISTED]) + f" and {more} more" * (more > 0)


def stand_in_for(wanted: Interface, source: str) -> str:
    """The function of the nearest name that takes those arguments, if one is near."""

    def folded(name: str) -> str:
        return name.lower().replace("_", "")

    def nearness(name: str) -> float:
        ours, theirs = folded(wanted.name), folded(name)
        return difflib.SequenceMatcher(None, ours, theirs).ratio() + (ours in theirs)

    count = len(wanted.parameters)
    names = [
        node.name
        for node in _definitions(source)
        if isinstance(node, ast.FunctionDef)
        and count <= len([*node.args.posonlyargs, *node.args.args]) <= count + len(node.args.defaults)
        and not any("triton" in ast.unparse(each) for each in node.decorator_list)
    ]
    best = max(names, key=nearness, default="")
    return best if best and nearness(best) > 0.7 else ""


def _definitions(source: str) -> list[ast.FunctionDef | ast.ClassDef]:
    body = [] if isinstance(tree := parsed(source), SyntaxError) else tree.body
    return [node for node in body if isinstance(node, ast.FunctionDef | ast.ClassDef)]


def _described(node: ast.FunctionDef | ast.ClassDef) -> str:
    if isinstance(node, ast.ClassDef):
        bases = ", ".join(map(ast.unparse, node.bases))
        return f"the class `{node.name}{f'({bases})' * bool(bases)}`"
    arguments = (*node.args.posonlyargs, *node.args.args, *node.args.kwonlyargs)
    return f"`{node.name}({', '.join(each.arg for each in arguments)})`"
