per_token:
  key: 4 L d
  mistakes:
    one-factor-of-two:
      answer: 2 L d
      feedback: Something is counted only once. What is cached for a token, and how many bytes does a number take?
per_token_size:
  key: 2 \cdot 2 \cdot 32 \cdot 4096 B
total:
  key: 2 \cdot 2 \cdot 32 \cdot 4096 \cdot 1024 B
