"""Assignments: loaded from their two folders, and validated."""
