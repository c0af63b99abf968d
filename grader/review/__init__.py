"""The marking desk: a local page on which people decide what the grader could not."""
