"""Makes many operations one: atomic on disk, and a single step in the Undo menu."""

from collections.abc import Callable

from anki.collection import Collection, OpChanges

from .connection import database


class Transaction:
    def __init__(self, col: Collection, name: str) -> None:
        self._col = col
        self._name = name
        self._entry = 0
        self.changes = OpChanges()

    def run(self, write: Callable[[], None]) -> None:
        """`write` must call `merge` after each operation, as Undo holds only 30 steps."""

        def write_or_withdraw() -> None:
            self._entry = self._col.add_custom_undo_entry(self._name)
            try:
                write()
                self.merge()
            except BaseException:
                self._withdraw()
                raise

        try:
            database(self._col).transact(write_or_withdraw)
        except BaseException:
            # A note type that was rolled back may linger in the cache.
            self._col.models._clear_cache()
            raise

    def merge(self) -> None:
        self.changes = self._col.merge_undo_entries(self._entry)

    def _withdraw(self) -> None:
        """The rollback restores the data, but would leave our half-done step in the menu."""
        if self._col.undo_status().undo:  # an operation that failed midway has emptied it
            self.merge()
            self._col.undo()
            self._col.sched.unsuspend_cards([])  # any new operation clears Redo
