"""Help for whoever writes an assignment: a course to start from, checks on it, and schemas for editors."""
