"""The dictionaries that a user installs: reading their files, and looking words up. No anki."""

from .entry import Entry
from .index import Dictionaries
from .shelf import Shelf

__all__ = ["Dictionaries", "Entry", "Shelf"]
