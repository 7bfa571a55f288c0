"""Checks that a deck can take new notes, before anything is written."""

from anki.collection import Collection
from anki.decks import DeckId

from .errors import DeckError


def check_deck(col: Collection, name: str) -> DeckId | None:
    """The deck's id, or None if it is yet to be made."""
    if not isinstance(name, str):
        raise DeckError(f"Give the deck by its name, not as {name!r}.")
    parts = [part.strip() for part in name.split("::")]
    if not any(parts):
        raise DeckError("The deck has no name. Choose a deck.")
    found = None
    for depth in range(1, len(parts) + 1):
        path = "::".join(parts[:depth])
        found = col.decks.id_for_name(path)
        if found and col.decks.is_filtered(found):
            raise DeckError(
                f'"{path}" is a filtered deck, which cannot take new notes. Choose a normal deck.'
            )
    return found
