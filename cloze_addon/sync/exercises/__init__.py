"""Exercises as one more source for the planner: adding them, and keeping them up to date."""
