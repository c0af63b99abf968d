"""What stands under a `\\sum`: its indices, their bounds and their conditions, before any is resolved."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from grader.expr.errors import Unreadable
from grader.expr.tree import Range, Symbol
from grader.lexing.lexemes import RANGE
from grader.lexing.names import names_whole_set
from grader.parsing.context import Context
from grader.parsing.runs import conjuncts
from grader.parsing.syntax import Syntax
from grader.parsing.tree_faults import TreeFault

_WHOLE_SETS = "DV"
"""The usual letters for a data set and a vocabulary."""
_STEPS = (("0", "1"), ("1", "2"))


@dataclass
class Index:
    letter: str
    first: Syntax | None = None
    last: Syntax | None = None
    conditions: list[Syntax] = field(default_factory=list)
    among: Sequence[Syntax] = ()
    """The members of the set that it runs over, if they are listed."""
    is_python: bool = False
    """Its bounds are those of a `range`."""

    @property
    def has_floor(self) -> bool:
        """Whether it is written as `k ≥ 0` is."""
        parts = self.conditions[0].parts if self.conditions else ()
        return len(parts) == 3 and parts[0].text == self.letter and parts[1].text in "≥>" and parts[2].rule == "number"


def bare_name(syntax: Syntax) -> str | None:
    """The letter, if the syntax is a letter alone or with primes."""
    if syntax.rule == "postfix" and syntax.text == "'" and (inner := bare_name(syntax.parts[0])):
        return f"{inner}'"
    return syntax.text if syntax.rule == "name" and not syntax.parts and syntax.text else None


def is_set_builder(group: Syntax) -> bool:
    is_named = len(group.parts) > 1 and bare_name(group.parts[0]) is not None
    return is_named and group.parts[1].rule in ("relation", "logic")


def _is_new(context: Context, syntax: Syntax) -> bool:
    """Whether this is a letter that means nothing outside a sum."""
    letter, symbol = bare_name(syntax), syntax.token.symbol
    if letter is None or letter in context.scope:
        return False
    return symbol is None or symbol.dummy or bool(symbol.over) or letter.endswith("'")


def _index_letters(context: Context, written: Sequence[Syntax]) -> list[str]:
    subscripts = [
        part for syntax in written for inner in syntax.walk() if inner.rule == "index" for part in inner.parts
    ]
    free = [part for part in subscripts if bare_name(part) not in (None, *context.scope)]
    return list(dict.fromkeys(part.text for part in [part for part in free if _is_new(context, part)] or free))


def loose_letters(context: Context, written: Sequence[Syntax]) -> list[str]:
    """The letters in subscripts that mean nothing outside a sum, where there is no sum to bind them."""
    inner = [each for syntax in written for each in syntax.walk()]
    if any(each.rule == "dots" or (each.rule == "function" and each.text in "∑∏") for each in inner):
        return []
    subscripts = (part for each in inner if each.rule == "index" for part in each.parts)
    return list(dict.fromkeys(part.text for part in subscripts if _is_new(context, part)))


def is_index_of(context: Context, script: Sequence[Syntax], written: Sequence[Syntax]) -> bool:
    """Whether it is a letter that stands as an index in a sum's body, and is no size."""
    if len(script) != 1 or not (letter := bare_name(script[0])) or is_size(script[0]):
        return False
    letters, symbol = _index_letters(context, written), script[0].token.symbol
    return letter in letters or (not letters and symbol is not None and symbol.domain.kind == "index")


def uses_letter(written: Sequence[Syntax], letter: str) -> bool:
    return any(bare_name(inner) == letter for each in written for inner in each.walk())


def only_index(context: Context, written: Sequence[Syntax], up_to: Symbol | None = None) -> str:
    letters = _index_letters(context, written)
    if up_to:
        letters = [
            each for each in letters if (own := context.table.letter(each)) and own.domain.range == Range(1, up_to)
        ]
    # In `Σ w_i x_i / Σ w_i` the second sum takes the letter anew.
    subscripts = (part for each in written for inner in each.walk() if inner.rule == "index" for part in inner.parts)
    letters = letters or list(dict.fromkeys(filter(None, map(bare_name, subscripts))))
    if len(letters) != 1:
        raise Unreadable(TreeFault.UNCLEAR_INDEX)
    return letters[0]


def read_indices(context: Context, below: Sequence[Syntax]) -> list[Index]:
    indices: list[Index] = []
    items, waiting = conjuncts(below), list[Syntax]()
    while items:
        item = items.pop(0)
        taken = [index.letter for index in indices]
        sides = item.parts[::2] if item.rule == "relation" else ()
        signs = "".join(sign.text for sign in item.parts[1::2]) if sides else ""
        subject = bare_name(sides[0]) if sides else None
        letters = [bare_name(part) for part in (item.parts if item.rule == "term" else [item])]
        if all(letters):
            indices += [Index(str(letter)) for letter in letters]
            waiting += [item] * (len(letters) == 1)
        elif signs == "=" and subject and subject not in taken:
            first, last = _listed_bounds(sides[1], items)
            indices.append(Index(subject))
            for index in indices:
                if index.first is None:
                    index.first, index.last = first, last
        elif signs == "∈" and subject and sides[1].text == RANGE and len(limits := sides[1].parts) <= 2:
            indices.append(Index(subject, limits[0] if len(limits) == 2 else None, limits[-1], is_python=True))
        elif signs == "∈" and subject and _is_whole_set(sides[1]):
            indices.append(Index(subject, last=sides[1] if is_size(sides[1]) else None))
        elif (signs == "∈" and subject and _is_own_range(sides[1], sides[0])) or (
            signs == "∈" and subject and context.table.is_lenient and _is_unknown_set(sides[1], subject)
        ):
            indices.append(Index(subject))
        elif signs == "∈" and context.table.is_lenient and (letter := _index_of_samples(context, *sides)):
            indices.append(Index(letter))
        elif signs == "∈" and subject and (ends := _set_bounds(sides[1])):
            indices.append(Index(subject, *ends))
        elif signs == "∈" and subject and sides[1].text == "⦃" and not is_set_builder(sides[1]):
            indices.append(Index(subject, conditions=[item], among=sides[1].parts))
        elif signs == "≤≤" and (middle := bare_name(sides[1])) and middle not in taken:
            indices.append(Index(middle, sides[0], sides[2]))
        elif (
            len(signs) > 1
            and set(signs) <= set("<≤")
            and _are_new(sides[1:-1], taken)
            and not _is_new(context, sides[-1])
        ):
            indices += [Index(str(bare_name(side)), sides[0], sides[-1]) for side in sides[1:-1]]
            indices[-1].conditions.append(item)
        else:
            # In `i, j ∈ S` both are members.
            for index, member in zip(indices, waiting, strict=False) if signs == "∈" and subject not in taken else ():
                index.conditions.append(replace(item, parts=(member, *item.parts[1:])))
            # In `k = 1, k ≠ i` only k runs.
            is_left_out = signs == "≠" and any(index.first and index.letter == subject for index in indices)
            new = [bare_name(side) for side in sides if _is_new(context, side) and not is_left_out]
            if not new and not indices:
                new = [
                    bare_name(each)
                    for each in item.walk()
                    if each.token.symbol and each.token.symbol.dummy and _is_new(context, each)
                ][:1]
            if not new and not indices:
                free = [name for side in sides if (name := bare_name(side)) and name not in context.scope]
                new = [*free[:1]] or [only_index(context, [item])]
            indices += [Index(str(letter)) for letter in dict.fromkeys(new) if letter not in taken]
            indices[-1].conditions.append(item)
    return indices


def _are_new(sides: Sequence[Syntax], taken: Sequence[str]) -> bool:
    return all(bare_name(side) not in (None, *taken) for side in sides)


def is_size(syntax: Syntax) -> bool:
    symbol = syntax.token.symbol
    return bare_name(syntax) is not None and symbol is not None and symbol.domain.kind == "size"


def _is_whole_set(syntax: Syntax) -> bool:
    """Whether it names all of an index's values, by their number or by a word. Any other name may be a subset's."""
    if syntax.rule == "group" and syntax.text == "{" and len(syntax.parts) == 1:
        return _is_whole_set(syntax.parts[0])
    spelt = {each.token.word if each.rule == "name" else "" for each in syntax.walk() if each.rule != "term"}
    return is_size(syntax) or (len(spelt) == 1 and names_whole_set(spelt.pop()))


def _is_own_range(syntax: Syntax, member: Syntax) -> bool:
    """As the X of `x ∈ X` is, where both letters name one random variable."""
    return (
        bare_name(syntax) is not None and syntax.token.symbol is not None and syntax.token.symbol is member.token.symbol
    )


def _is_unknown_set(syntax: Syntax, member: str) -> bool:
    """As the sets of `s' ∈ S` and `a ∈ A(s)` are, which are named after their members, and the data's D."""
    name = next((each for each in syntax.walk() if each.rule == "name"), None)
    rules = {each.rule for each in syntax.walk()}
    is_named = name is not None and name.token.symbol is None and name.text in (member[0].upper(), *_WHOLE_SETS)
    return is_named and rules <= {"name", "term", "group", "index"}


def _index_of_samples(context: Context, members: Syntax, whole: Syntax) -> str | None:
    """The i of `(x_i, y_i) ∈ D` and of `x_i ∈ X`, which run over all the data."""
    names = members.parts if members.rule == "group" else [members]
    letters = _index_letters(context, names)
    are_members = all(each.rule == "name" and each.token.symbol and each.token.symbol.over for each in names)
    return letters[0] if are_members and len(letters) == 1 and _is_unknown_set(whole, names[0].text) else None


def upper_bound(above: Syntax | None) -> Syntax | None:
    """An upper bound without the bars of `|V|`. It is None for `|Vocab|`, which leaves the index its own range."""
    inner = above
    while inner and inner.rule == "group" and inner.text in ("", "{", "|") and len(inner.parts) == 1:
        inner = inner.parts[0]
    return above if inner is None or not _is_whole_set(inner) else inner if is_size(inner) else None


def _listed_bounds(first: Syntax, following: list[Syntax]) -> tuple[Syntax, Syntax | None]:
    """For `1`, `1..n`, `1:n` and `1, 2, …, n`. What is used of `following` is taken from it."""
    if first.rule == "span":
        return first.parts[0], first.parts[2]
    rules = [item.rule for item in following]
    if rules[:1] == ["dots"] and len(rules) > 1:
        following.pop(0)
        return first, following.pop(0)
    if rules[:2] == ["number", "dots"] and len(rules) > 2 and (first.text, following[0].text) in _STEPS:
        del following[:2]
        return first, following.pop(0)
    symbol = following[0].token.symbol if rules[:1] == ["name"] else None
    if symbol and symbol.domain.kind == "size":
        return first, following.pop(0)
    return first, None


def _set_bounds(members: Syntax) -> tuple[Syntax | None, Syntax] | None:
    """For `[n]` and `\\{1, …, n\\}`."""
    if members.rule == "span":
        return members.parts[0], members.parts[2]
    if members.rule != "group":
        return None
    if members.text == "[" and len(members.parts) == 1 and members.parts[0].rule != "span":
        return None, members.parts[0]
    if members.text == "[" and len(members.parts) == 2:
        return members.parts[0], members.parts[1]
    rest = list(members.parts[1:])
    first, last = _listed_bounds(members.parts[0], rest)
    return (first, last) if last and not rest else None
