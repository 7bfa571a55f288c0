"""Finds a text's words, and picks those that a learner lacks."""
