"""An alias, until the notes pane uses sources/roles.py."""

from collections.abc import Sequence
from dataclasses import asdict
from types import SimpleNamespace

from ...core.wanted import SourceNote
from ...sources.roles import guess_sentence_roles


def guess_fields(notes: Sequence[SourceNote]) -> SimpleNamespace:
    roles = guess_sentence_roles([note.fields for note in notes])
    return SimpleNamespace(**asdict(roles), extra=next(iter(roles.back), ""))
