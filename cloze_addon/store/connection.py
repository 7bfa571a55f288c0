"""The collection's database, for `select` only: other SQL would wipe the undo queue."""

from anki.collection import Collection
from anki.dbproxy import DBProxy

from ..core.errors import ClozeError


def database(col: Collection) -> DBProxy:
    if col.db is None:
        raise ClozeError("The collection was closed. Nothing was written.")
    return col.db


def collection_version(col: Collection) -> tuple[int, int]:
    """Differs after any write."""
    modified, changes = database(col).all("select mod, total_changes() from col")[0]
    return modified, changes
