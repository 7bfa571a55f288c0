"""Keeps what notes no longer show out of the files that Anki's export dialog writes."""

from collections.abc import Sequence

from anki.collection import CardIdsLimit, Collection, DeckIdLimit, ExportLimit, NoteIdsLimit
from anki.utils import ids2str
from aqt.import_export.exporting import ColpkgExporter, Exporter, ExportOptions
from aqt.main import AnkiQt

from ..store.collection import database, take_back


class ExportGuard:
    """Scrubs the notes just before the export, and undoes that afterwards.

    A note that stayed written would win over an edit on a phone that has not synced.
    """

    def __init__(self, mw: AnkiQt) -> None:
        self._mw = mw
        self._step: int | None = None

    def before(self, options: ExportOptions, exporter: Exporter) -> None:
        """Anki starts the export as soon as this returns, so it runs on the UI thread."""
        from ..core.report import no_progress
        from ..sources.sharing import plan_scrub
        from ..sync.executor import apply
        from ..sync.plan import Policy

        col, self._step = self._mw.col, None
        if isinstance(exporter, ColpkgExporter):  # a backup of the whole collection
            return
        plan = plan_scrub(col, Policy(), no_progress, note_ids=_exported(col, options.limit))
        if plan.bookkeeping:
            apply(col, plan)
            self._step = col.undo_status().last_step
            self._mw.update_undo_actions()

    def after(self, _options: ExportOptions, _exporter: Exporter) -> None:
        col, step, self._step = self._mw.col, self._step, None
        if step is not None and col.undo_status().last_step == step:
            take_back(col)
            self._mw.update_undo_actions()


def _exported(col: Collection, limit: ExportLimit) -> Sequence[int]:
    if isinstance(limit, NoteIdsLimit):
        return limit.note_ids
    if isinstance(limit, CardIdsLimit):
        return database(col).list(f"select nid from cards where id in {ids2str(limit.card_ids)}")
    if isinstance(limit, DeckIdLimit):
        decks = col.decks.deck_and_child_ids(limit.deck_id)
        return col.find_notes(f"did:{','.join(map(str, decks))}")
    return col.find_notes("")
