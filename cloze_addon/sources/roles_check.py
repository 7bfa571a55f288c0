from .roles import sentence_warning

__all__ = ["sentence_warning"]
