"""Which options an answer chooses. Where a sentence could be saying anything of one, it is not guessed at."""

from collections.abc import Sequence
from itertools import groupby

from grader.expr.errors import Unreadable
from grader.extraction.mentions import Mentions
from grader.extraction.option_clauses import Clause
from grader.language.lexicon import words
from grader.selection.assertions import second_thought
from grader.selection.faults import SelectionFault


def select_options(mentions: Mentions, names: Sequence[str], *, several: bool) -> frozenset[str]:
    """The first sentence that names an option decides. The result is empty for a number that is no option."""
    # "Up, since n decreases" chooses by its first clause, and "Since n grows, it decreases" by the rest.
    first = next((clause for clause in mentions.clauses if clause.chosen), None) or mentions.whole
    if not first.chosen and not first.spoken_of:
        if mentions.is_lone_number:
            return frozenset()
        raise Unreadable(SelectionFault.NO_OPTION, options=", ".join(names))
    if (
        mentions.may_be_no_choice
        or any(map(_takes_it_back, mentions.later_sentences))
        or _is_unclear(first, several=several)
        or _is_put_in_doubt(first, mentions.clauses, several=several)
    ):
        raise Unreadable(SelectionFault.OPTION_UNCLEAR, options=", ".join(names))
    # "a or b" commits to neither, so it must not pass for "a and b".
    return frozenset(names) if several and first.is_hedged and len(first.chosen) > 1 else first.chosen


def _takes_it_back(said: Sequence[str]) -> bool:
    """A long sentence explains, unless one of its clauses is such as "ignore the above"."""
    clauses = (list(group) for is_pause, group in groupby(said, (",", ":").__contains__) if not is_pause)
    pointing = (each for each in clauses if words.refers_back.among(each[-1:]))
    return any(map(second_thought, [said, *pointing]))


def _is_unclear(clause: Clause, *, several: bool) -> bool:
    if clause.spoken_of or clause.is_limited or (clause.has_doubt and not clause.denied):
        return True
    if several:
        return not clause.is_list or clause.has_unknown_item
    # In a whole sentence, the other options may only be spoken of.
    return (
        len(clause.chosen) > 1
        and (clause.other_words > 1 or not clause.is_list or clause.has_figures)
        and not clause.is_hedged
    )


def _is_put_in_doubt(first: Clause, clauses: Sequence[Clause], *, several: bool) -> bool:
    # A later sentence may explain a choice, but where several count it may also add one.
    position = clauses.index(first) if first in clauses and not several else len(clauses)
    # After a bare choice, a sentence may compare it with the others.
    is_bare = not first.other_words and not any(clause.other_words for clause in clauses[:position])
    rivals = [clause for clause in clauses if several or not is_bare or not clause.is_comment]
    return (
        any(clause.spoken_of - first.chosen for clause in clauses[:position])
        or any(clause.chosen - first.chosen for clause in rivals)
        or any(clause.denied & first.chosen for clause in clauses)
    )
