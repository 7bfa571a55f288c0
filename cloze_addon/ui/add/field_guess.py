"""Aliases, until the callers use sources/roles.py."""

from collections.abc import Sequence

from ...core.wanted import SourceNote
from ...sources.roles import SentenceRoles, guess_sentence_roles

FieldGuess = SentenceRoles


def guess_fields(notes: Sequence[SourceNote]) -> SentenceRoles:
    return guess_sentence_roles([note.fields for note in notes])
