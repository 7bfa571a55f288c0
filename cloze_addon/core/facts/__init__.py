"""Finds what a student would ask of a sentence: its names, numbers and terms."""
