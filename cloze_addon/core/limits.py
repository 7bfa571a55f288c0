"""The sizes above which work is refused. docs/text.md explains them."""

MAX_WORDS = 200
MAX_NOTES = 500_000

# Anki makes no card for a higher number, and ignores clozes that are nested deeper.
MAX_CLOZE_NUMBER = 500
MAX_CLOZE_DEPTH = 8
