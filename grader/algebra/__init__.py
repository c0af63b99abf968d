"""Evaluating typed trees, and deciding whether two are equal."""
