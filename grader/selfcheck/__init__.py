"""A student's own check before handing in: on the command line, in a notebook, or under pytest."""
