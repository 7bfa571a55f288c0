"""Meanings for the cards that ask a word: installing dictionaries, and choosing from them."""
