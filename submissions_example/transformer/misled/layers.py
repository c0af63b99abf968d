import numpy as np


def linear_backward(dout, x, w):
    return dout @ w.T, x.T @ dout, dout.mean(axis=0)


def softmax_loss(logits, labels):
    rows = np.arange(len(labels))
    p = np.exp(logits) / np.exp(logits).sum(axis=1, keepdims=True)
    loss = -np.log(p[rows, labels]).mean()
    p[rows, labels] -= 1
    return loss, p / len(labels)
