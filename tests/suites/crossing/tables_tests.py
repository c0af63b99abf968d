import pandas as pd
from scipy import sparse

from grader.testing import assert_matches


def test_sparse(student, reference, rng):
    assert_matches(student.f, reference.f, sparse.random(5, 4, 0.5, random_state=rng))
    found = student.identity(3)
    assert isinstance(found, sparse.csc_array) and (found != reference.identity(3)).nnz == 0


def test_frames(student, reference):
    pd.testing.assert_frame_equal(student.table(), reference.table())
    pd.testing.assert_frame_equal(student.summary(reference.table()), reference.summary(reference.table()))


def test_a_series(student, reference):
    pd.testing.assert_series_equal(student.column("kind"), reference.column("kind"))
