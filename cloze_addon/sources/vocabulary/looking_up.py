"""Adds what the user's dictionaries know to the words that exercises are made of."""

from collections.abc import Iterable
from dataclasses import replace

from anki.collection import Collection

from ...dictionaries import Shelf
from ...exercises.lexicon.spelling import spelling_of
from ...exercises.marks import bare
from ...exercises.schemas import KnowledgePoint
from ...language import named

# By its rare senses, every word is a synonym of some other.
_COMMON_SENSES = 3


def looked_up(col: Collection, points: Iterable[KnowledgePoint], code: str) -> list[KnowledgePoint]:
    language = named(code)
    dictionaries = Shelf.beside(col.path).of(language)

    def with_entries(point: KnowledgePoint) -> KnowledgePoint:
        entries = dictionaries.entries(spelling_of(bare(point.word), language).core)
        senses = [sense for entry in entries for sense in entry.senses[:_COMMON_SENSES]]
        gender = entries[0].gender if entries else ""
        return replace(point, senses=tuple(senses), gender="" if "/" in gender else gender)

    return list(map(with_entries, points) if dictionaries else points)
