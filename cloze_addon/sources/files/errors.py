"""Aliases, until the callers import these from decoding.py."""

from .decoding import UnknownEncodingError, UnreadableFileError

__all__ = ["UnknownEncodingError", "UnreadableFileError"]
