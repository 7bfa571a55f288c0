"""Vocabulary, in notes or in files, as a source of exercises."""
