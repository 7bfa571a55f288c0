"""Opens a collection file from outside Anki."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from anki.collection import Collection
from anki.errors import BackendError

from ..core.errors import ClozeError


class CollectionError(ClozeError):
    """The file cannot be opened as a collection."""


@contextmanager
def open_collection(path: Path) -> Iterator[Collection]:
    _check(path)
    try:
        col = Collection(str(path))
    except BackendError as error:
        reason = " ".join(str(error).split())
        raise CollectionError(f"Anki cannot open {path}: {reason}") from error
    try:
        yield col
    finally:
        col.close()


def _check(path: Path) -> None:
    """Anki would make a new collection of a missing file, or of any other database."""
    no_collection = CollectionError(
        f"{path} is not an Anki collection. Give the collection.anki2 in a profile's folder."
    )
    if not path.is_file():
        raise no_collection
    try:
        with closing(sqlite3.connect(path, timeout=0)) as database:
            database.execute("select ver from col")
    except sqlite3.Error as error:
        if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            raise CollectionError(f"Anki has {path} open. Close Anki and try again.") from error
        raise no_collection from error
