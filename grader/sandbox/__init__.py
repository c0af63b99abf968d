"""Processes for code that cannot be trusted to end, to stay small or to stay quiet."""
