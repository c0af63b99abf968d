"""From what a student typed to a typed tree. It knows nothing of grading."""
