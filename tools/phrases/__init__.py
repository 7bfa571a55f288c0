"""Trains and measures the choice of blanks. See docs/development.md."""
