def value() -> int:
    return 3**2
