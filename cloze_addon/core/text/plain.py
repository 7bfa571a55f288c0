from .notation import excerpt, plain_text

__all__ = ["excerpt", "plain_text"]
