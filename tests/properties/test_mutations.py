"""A near miss of a key earns nothing. `benchmarks/mutations.py` tries them all; this is a seeded share."""

import itertools
from random import Random

import pytest

from benchmarks.mutations import Mutant, mutants
from tests.properties.keys import course_keys


@pytest.mark.parametrize("part", course_keys())
def test_a_slip_that_changes_a_keys_value_is_read_and_marked_wrong(part):
    found = mutants(course_keys()[part])
    Random(part).shuffle(found)
    found.sort(key=lambda mutant: mutant.slip)
    wrong = [
        mutant
        for _, of_one_slip in itertools.groupby(found, lambda mutant: mutant.slip)
        for mutant in itertools.islice(filter(Mutant.is_wrong, of_one_slip), 1)
    ]
    assert wrong
    assert {each.answer: verdict for each in wrong if (verdict := each.verdict()) != "wrong"} == {}
