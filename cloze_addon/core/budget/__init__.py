"""Chooses the few blanks of a sentence that are most worth a card."""
