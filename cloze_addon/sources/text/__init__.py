"""Cloze notes from typed text or a note's field: add, edit, refresh, switch."""
