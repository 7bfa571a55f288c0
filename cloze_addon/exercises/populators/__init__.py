"""Describe the exercises that a vocabulary allows."""
