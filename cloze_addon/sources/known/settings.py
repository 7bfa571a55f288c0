"""What the user says about known words in each language. It is kept in the ledger, and syncs."""

import json
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

from anki.collection import Collection

from ...core.errors import ClozeError
from ...core.recipe import Json
from ...core.report import Progress
from ...core.text.canonical import digest
from ...language import Language
from ...store.ledger import Entries, Ledger
from ...store.stored import MATURE_DAYS
from ...sync.plan import Plan, Policy
from ...sync.planning import Planning

MATURE = f"prop:ivl>={MATURE_DAYS}"
SAVE = "Change Known Words"
# Format 2 kept a file for each language here, beside the collection.
_OLD_FOLDER = "multi-word-cloze-known-words"


@dataclass(frozen=True, slots=True)
class KnownSettings:
    search: str = MATURE
    # Empty for each note type's word field.
    field: str = ""
    commonest: int = 0
    # Until the user has said, their cards tell how many of the commonest words they know.
    has_said_level: bool = False
    # A word list, and the name of the file that it came from.
    listed: frozenset[str] = frozenset()
    list_name: str = ""
    # Those that were marked one by one.
    words: frozenset[str] = frozenset()


def load_settings(col: Collection, language: Language) -> KnownSettings:
    ledger, moved = Ledger(col), entries_from_files(col)
    keys = {part: _key(language.code, part) for part in _to_json(KnownSettings())}
    return _from_json({part: moved.get(key, ledger.get(key)) for part, key in keys.items()})


def plan_known_words(
    col: Collection, policy: Policy, progress: Progress, *, language: Language, **changes: Any
) -> Plan:
    """`changes` are parts of the `KnownSettings`."""
    planning, old = Planning(col, SAVE, policy, progress), load_settings(col, language)
    before, after = _to_json(old), _to_json(replace(old, **changes))
    planning.entries |= entries_from_files(col)
    planning.entries |= {_key(language.code, p): v for p, v in after.items() if v != before[p]}
    return planning.finish()


def entries_from_files(col: Collection) -> Entries:
    """The entries that add format 2's files to the ledger, each file once.

    Each computer had files of its own, so their words are added to what the ledger has.
    """
    entries: dict[str, Any] = {}
    for path in sorted((Path(col.path).parent / _OLD_FOLDER).glob("*.json")):
        ledger, code = Ledger(col), path.stem
        try:
            data = path.read_bytes()
            old = _to_json(_from_json(dict(json.loads(data))))
        except (OSError, TypeError, ValueError) as error:
            raise ClozeError(f"The known words in {path} cannot be read: {error}") from error
        if not ledger.get(done := _key(code, f"file/{digest(data.hex())}")):
            entries[done] = True
            for part, value in old.items():
                stored = ledger.get(_key(code, part), value)
                merged = sorted({*value, *stored}) if isinstance(value, list) else stored
                entries[_key(code, part)] = merged
    return entries


def _key(code: str, part: str) -> str:
    return f"known/{code or 'other'}/{part}"


def _to_json(settings: KnownSettings) -> dict[str, Any]:
    return {k: sorted(v) if isinstance(v, frozenset) else v for k, v in asdict(settings).items()}


def _from_json(stored: Json) -> KnownSettings:
    defaults = asdict(KnownSettings())
    given = {part: value for part, value in stored.items() if value is not None}
    return KnownSettings(**{k: type(v)(given.get(k, v)) for k, v in defaults.items()})
