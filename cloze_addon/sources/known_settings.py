"""What the user says about known words in each language.

It is kept beside the collection, where no update or removal of the add-on reaches it.
"""

import json
from dataclasses import asdict, dataclass
from pathlib import Path

from anki.collection import Collection

from ..core.errors import ClozeError
from ..language import Language

MATURE = "prop:ivl>=21"

_FOLDER = "multi-word-cloze-known-words"


@dataclass(frozen=True, slots=True)
class KnownSettings:
    search: str = MATURE
    # Empty for each note type's word field.
    field: str = ""
    commonest: int = 0
    # A word list, and the name of the file that it came from.
    listed: frozenset[str] = frozenset()
    list_name: str = ""
    # Those that were marked one by one.
    words: frozenset[str] = frozenset()


def load_settings(col: Collection, language: Language) -> KnownSettings:
    path = _path(col, language)
    if not path.exists():
        return KnownSettings()
    try:
        saved, defaults = dict(json.loads(path.read_bytes())), asdict(KnownSettings())
        return KnownSettings(**{k: type(v)(saved.get(k, v)) for k, v in defaults.items()})
    except (OSError, TypeError, ValueError) as error:
        raise ClozeError(f"The known words in {path} cannot be read: {error}") from error


def save_settings(col: Collection, language: Language, settings: KnownSettings) -> None:
    path = _path(col, language)
    text = json.dumps(asdict(settings), ensure_ascii=False, indent=0, default=sorted)
    draft = path.with_suffix(".new")
    try:
        path.parent.mkdir(exist_ok=True)
        draft.write_text(text, "utf-8")
        draft.replace(path)
    except OSError as error:
        raise ClozeError(f"The known words cannot be saved in {path}: {error.strerror}") from error


def _path(col: Collection, language: Language) -> Path:
    return Path(col.path).parent / _FOLDER / f"{language.code or 'other'}.json"
