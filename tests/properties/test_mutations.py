"""A near miss of a key earns nothing. `benchmarks/mutations.py` tries them all; this is a seeded share."""

import itertools
from random import Random

import pytest

from benchmarks.mutations import Mutant, mutants
from tests.properties.keys import course_keys, problem_set_keys


def verdicts(part, key):
    """Of one wrong mutant for each kind of slip."""
    found = mutants(key)
    Random(part).shuffle(found)
    found.sort(key=lambda mutant: mutant.slip)
    wrong = [
        mutant
        for _, of_one_slip in itertools.groupby(found, lambda mutant: mutant.slip)
        for mutant in itertools.islice(filter(Mutant.is_wrong, of_one_slip), 1)
    ]
    assert wrong
    return {each.answer: each.verdict() for each in wrong}


@pytest.mark.parametrize("part", course_keys())
def test_a_slip_that_changes_a_keys_value_is_read_and_marked_wrong(part):
    assert {answer: each for answer, each in verdicts(part, course_keys()[part]).items() if each != "wrong"} == {}


@pytest.mark.slow
@pytest.mark.parametrize("part", problem_set_keys())
def test_a_slip_in_the_problem_set_earns_only_its_part_marks(part):
    """A slip may make an integral diverge, or double a distribution, and a person then decides."""
    found = verdicts(part, problem_set_keys()[part])
    assert set(found.values()) <= {"wrong", "partial", "review"}, found
    assert set(found.values()) != {"review"}
