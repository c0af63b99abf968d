import numpy as np

from grader.testing import assert_close


class TestLinear:
    def test_by_hand(self, student):
        """One example with two features"""
        dx, dw, db = student.linear_backward(np.array([[2.0]]), np.array([[1.0, 3.0]]), np.array([[5.0], [7.0]]))
        assert_close(dx, np.array([[10, 14]]), name="dx")
        assert_close(dw, np.array([[2], [6]]), name="dw")
        assert_close(db, np.array([2]), name="db")


class TestLoss:
    def test_by_hand(self, student):
        """Four classes that are equally likely"""
        loss, gradient = student.softmax_loss(np.zeros((1, 4)), np.array([2]))
        assert_close(loss, np.log(4), name="The loss")
        assert_close(gradient, np.array([[1, 1, -3, 1]]) / 4, name="The gradient")
