"""Offers Anki's own sync before notes are rewritten.

Notes merge whole and the newer wins, so a write here would undo an edit that is still on its way
from another device.
"""

from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from anki.collection import Collection
from anki.errors import NetworkError, SyncError
from anki.sync import SyncAuth, SyncStatus
from aqt.main import AnkiQt
from aqt.qt import QMessageBox, QWidget
from aqt.utils import ask_user_dialog

from ..store.collection import database

_PATIENCE_SECONDS = 3
_OFFER = (
    "Changes from another device are waiting on the sync server. If they concern the notes that "
    "are about to change, those edits and reviews could be lost.\n\nSync first?"
)


def server_has_changes(col: Collection, auth: SyncAuth) -> bool:
    """False if the server cannot be asked. After a full upload it may be True for nothing."""
    last_sync, schema = database(col).all("select ls, scm from col")[0]
    if schema > last_sync:  # the next sync goes one way, and merges nothing
        return False
    auth.io_timeout_secs = _PATIENCE_SECONDS
    # Anki asks the server only for a collection with no changes of its own. So an empty one
    # asks, dated like ours at its last sync.
    with (
        TemporaryDirectory() as folder,
        closing(Collection(str(Path(folder, "empty.anki2")))) as empty,
    ):
        database(empty).execute("update col set mod = ?1, ls = ?1, scm = ?2", last_sync, schema)
        try:
            return empty.sync_status(auth).required != SyncStatus.NO_CHANGES
        except (NetworkError, SyncError):
            return False


def offer_sync(
    parent: QWidget,
    mw: AnkiQt,
    on_synced: Callable[[], None],
    on_declined: Callable[[], object],
    on_cancelled: Callable[[], object],
) -> None:
    def act(answer: int) -> None:
        # The first is what the Sync button calls. The button itself takes no callback.
        (lambda: mw._sync_collection_and_media(on_synced), on_declined, on_cancelled)[answer]()

    role = QMessageBox.ButtonRole
    buttons = (
        ("Sync First", role.AcceptRole),
        ("Go On Without", role.DestructiveRole),
        QMessageBox.StandardButton.Cancel,
    )
    ask_user_dialog(_OFFER, act, buttons, default_button=0, parent=parent, title="Multi-Word Cloze")
