import numpy as np


def linear_backward(dout, x, w):
    dx = np.einsum("nm,dm->nd", dout, w)
    dw = np.einsum("nd,nm->dm", x, dout)
    return dx, dw, dout.sum(0)


def softmax_loss(logits, labels):
    n, classes = logits.shape
    normaliser = np.logaddexp.reduce(logits, axis=1, keepdims=True)
    one_hot = np.eye(classes)[labels]
    loss = ((normaliser - logits) * one_hot).sum() / n
    return loss, (np.exp(logits - normaliser) - one_hot) / n
