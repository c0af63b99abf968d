g1:
  key: G(\sum_{j=0}^i S_{ij} X_j W_V) W_O
g2:
  key: (\sum_{j=0}^i S_{ij} G(X_j W_V)) W_O
g3:
  key: X_i W_Q G(X_j W_K)^T / \sqrt{d_k}
  mistakes:
    gate-on-the-query:
      answer: G(X_i W_Q) (X_j W_K)^T / \sqrt{d_k}
      feedback: Some notes number the gates differently from the gated-attention paper. See in the figure where this one sits.
g4:
  key: G(X_i W_Q) (X_j W_K)^T / \sqrt{d_k}
