"""Grading a whole class: each distinct answer once, on many processes, and never twice across runs."""
