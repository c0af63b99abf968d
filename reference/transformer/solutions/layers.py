import numpy as np


def linear_backward(dout: np.ndarray, x: np.ndarray, w: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    return dout @ w.T, x.T @ dout, dout.sum(axis=0)


def softmax_loss(logits: np.ndarray, labels: np.ndarray) -> tuple[float, np.ndarray]:
    # The shift keeps exp from overflowing, and staying with logarithms keeps a tiny probability from becoming 0.
    shifted = logits - logits.max(axis=1, keepdims=True)
    log_probabilities = shifted - np.log(np.exp(shifted).sum(axis=1, keepdims=True))
    right = (np.arange(len(labels)), labels)
    gradient = np.exp(log_probabilities)
    gradient[right] -= 1
    return -log_probabilities[right].mean(), gradient / len(labels)
