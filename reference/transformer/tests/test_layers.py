import pytest

from grader.testing import assert_matches


def labels_of(rng, count, classes):
    """In every draw one class comes twice, and the last never does, so that a slip with either always shows."""
    labels = rng.permutation(max(count, classes - 1))[:count] % (classes - 1)
    labels[-1] = labels[0]
    return labels


class TestLinear:
    @pytest.mark.points(3)
    @pytest.mark.parametrize("sizes", [(5, 3, 7), (6, 6, 6), (2, 9, 1)], ids=["oblong", "square", "one output"])
    def test_gradients(self, student, reference, rng, sizes):
        """The three gradients"""
        n, d, m = sizes
        dout, x, w = (rng.standard_normal(shape) for shape in [(n, m), (n, d), (d, m)])
        assert_matches(student.linear_backward, reference.linear_backward, dout, x, w, outputs=["dx", "dw", "db"])


class TestLoss:
    @pytest.fixture
    def check(self, student, reference):
        outputs = ["the loss", "the gradient"]
        return lambda *given: assert_matches(student.softmax_loss, reference.softmax_loss, *given, outputs=outputs)

    @pytest.mark.points(4)
    @pytest.mark.parametrize("shape", [(7, 4), (5, 5)], ids=["oblong", "square"])
    def test_batch(self, check, rng, shape):
        """A batch of examples"""
        check(rng.uniform(-2, 2, shape), labels_of(rng, *shape))

    @pytest.mark.points(2)
    def test_large(self, check, rng):
        """Large logits, of another size in each row"""
        offsets = [[2000], [-3000], [900], [0]]
        check(rng.uniform(-2, 2, (4, 6)) + offsets, labels_of(rng, 4, 6))

    def test_unlikely(self, check, rng):
        """The right class has a probability too small for a float"""
        logits, labels = rng.uniform(-2, 2, (3, 4)), labels_of(rng, 3, 4)
        logits[0, labels[0]] -= 2000
        check(logits, labels)
