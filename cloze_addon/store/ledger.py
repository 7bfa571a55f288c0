"""What belongs to no single note: the records of sets, known words and the like.

Anki's sync gives the whole configuration to the side that was newer, and a deck or a note to
whoever touched it last, a phone included. A note type that has no notes is touched by nobody, is
not exported, and is undone like any other change. So each computer writes to a note type of its
own, its page, and reading lays the pages over each other.
"""

import secrets
import time
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from anki.collection import Collection
from anki.models import NotetypeDict

from ..core.text.canonical import digest

# Plain JSON values by key.
Entries = Mapping[str, Any]

_COMPUTER = "multiWordClozeComputer"
# By key: when it was written, in milliseconds, and its value.
_ENTRIES = "multiWordClozeEntries"
_NAME = "Multi-Word Cloze: records {} (not for notes)"
_EXPLANATION = "Multi-Word Cloze keeps your sets and known words here. Do not use or delete it."


class Ledger:
    """All computers' entries, as they are when it is made."""

    def __init__(self, col: Collection) -> None:
        self._versions: dict[str, list[tuple[int, Any]]] = {}
        for page in _pages(col):
            for key, (written, value) in page[_ENTRIES].items():
                self._versions.setdefault(key, []).append((written, value))

    def get(self, key: str, default: Any = None) -> Any:
        """The value that was written last."""
        versions = self._versions.get(key)
        return max(versions, key=lambda version: version[0])[1] if versions else default

    def every(self, key: str) -> list[Any]:
        """Each computer's value, for a list that only grows."""
        return [value for _, value in self._versions.get(key, ())]

    def keys(self, prefix: str) -> list[str]:
        return [key for key in self._versions if key.startswith(prefix)]


def write_entries(col: Collection, entries: Entries) -> None:
    """Write to this computer's page, as one operation that can be undone."""
    computer, pages = _computer(col), _pages(col)
    page = next((page for page in pages if page[_COMPUTER] == computer), None)
    # Later than all that is known, even if another computer's clock is ahead.
    latest = max((at for each in pages for at, _ in each[_ENTRIES].values()), default=0)
    now = max(time.time_ns() // 1_000_000, latest + 1)
    stamped = {key: [now, value] for key, value in entries.items()}
    if page:
        col.models.update_dict({**page, _ENTRIES: page[_ENTRIES] | stamped})
    else:
        col.models.add_dict({**_empty_page(col, computer), _ENTRIES: stamped})


def _pages(col: Collection) -> list[NotetypeDict]:
    return sorted((each for each in col.models.all() if _ENTRIES in each), key=lambda m: m["id"])


def _empty_page(col: Collection, computer: str) -> NotetypeDict:
    # With a name of its own: a sync rewrites a note type whose name is taken.
    page = col.models.new(_NAME.format(computer[:4]))
    col.models.add_field(page, col.models.new_field("Unused") | {"description": _EXPLANATION})
    col.models.add_template(page, col.models.new_template("Unused") | {"qfmt": "{{Unused}}"})
    return page | {_COMPUTER: computer}


def _computer(col: Collection) -> str:
    """An id that no other copy of the collection has. Losing it only starts another page."""
    file, token = Path(col.path).with_suffix(".multi-word-cloze-id"), ""
    with suppress(OSError):
        if not file.exists():
            file.write_text(secrets.token_hex(8), "ascii")
        token = file.read_text("ascii", errors="replace")
    return digest(token, str(file.resolve()))
