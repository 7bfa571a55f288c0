from .writer import hint_for_words

__all__ = ["hint_for_words"]
