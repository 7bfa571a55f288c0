"""A set as it is listed. Importable without anki."""

from dataclasses import dataclass
from typing import NamedTuple

from ...core.recipe import Origin


class CardCounts(NamedTuple):
    new: int = 0
    # Studied, but not yet mature.
    learning: int = 0
    mature: int = 0


@dataclass(frozen=True, slots=True)
class CardSet:
    """The notes that were added together, with one choice of options."""

    id: str
    name: str
    note_ids: tuple[int, ...]
    # The source in a few words, and the deck that holds most of the cards.
    source: str
    deck: str
    # The search whose new notes get cards at an update, or "".
    follows: str
    cards: CardCounts
    # Of its oldest note.
    origin: Origin
    # Whether its cards are the new words of a text, which may have more.
    picks_words: bool = False
    # Whether it recites lines phrase by phrase too.
    has_phrases: bool = False
