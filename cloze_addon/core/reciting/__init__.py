"""Cuts a text into lines, clauses and stanzas, and finds its labels."""
