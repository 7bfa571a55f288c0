"""What the add-on does while the user studies: pacing, and help with leeches.

`store.pacing` brings in much of the add-on, so it is imported on use, and not as Anki starts.
"""

from collections.abc import Callable
from concurrent.futures import Future
from typing import TYPE_CHECKING

from anki.cards import Card
from anki.collection import Collection, OpChanges
from anki.notes import NoteId
from aqt.main import AnkiQt
from aqt.operations import on_op_finished
from aqt.reviewer import Reviewer

if TYPE_CHECKING:
    from ..store.pacing import Paced


_LEECH = "leech"


class Pacer:
    def __init__(self, mw: AnkiQt) -> None:
        self._mw = mw
        self._is_closing = False
        # The note on screen, and the search for the notes of its sentence.
        self._ahead: dict[NoteId, Future[list[NoteId]]] = {}

    def open(self) -> None:
        self._is_closing = False
        # A card written just before a sync would win over its review on another device.
        if not self._mw.can_auto_sync():
            self.catch_up()

    def close(self) -> None:
        self._is_closing = True
        self._ahead = {}

    def catch_up(self) -> None:
        self._quietly(_release_learned)

    def look_ahead(self, card: Card) -> None:
        """Searches while the user thinks, so that answering does not have to."""
        self._ahead = {}
        if _is_our_cloze(card):
            from ..store import pacing

            col, note_id = self._mw.col, card.nid
            search = self._mw.taskman.run_in_background(lambda: pacing.sentence_of(col, note_id))
            self._ahead = {note_id: search}

    def after_answer(self, reviewer: Reviewer, card: Card, ease: int) -> None:
        """On the UI thread, since the reviewer fetches its next card as soon as this returns."""
        if not _is_our_cloze(card):
            return
        from ..store import pacing
        from .config_store import load_config

        col, search = self._mw.col, self._ahead.get(card.nid)
        if search and search.done() and not search.exception():
            sentence = search.result()
        else:
            sentence = pacing.sentence_of(col, card.nid)
        pacing.after_answer(col, card.nid, sentence, bury=load_config(self._mw).bury_same_sentence)

    def after_operation(self, changes: OpChanges, initiator: object | None) -> None:
        if changes.card and initiator not in (self, self._mw.reviewer):
            self._quietly(_forget_unsuspended)

    def _quietly(self, work: Callable[[Collection], "Paced"]) -> None:
        """Like a `CollectionOp`, but no window hears of it unless it wrote something."""
        mw, col = self._mw, self._mw.col

        def is_open() -> bool:
            return not self._is_closing and col is not None and col is mw.col and bool(col.db)

        def finish(done: Future["Paced | None"]) -> None:
            if is_open() and (paced := done.result()) and paced.changes.card:
                # Anki's own redraw is queued behind our work, and so shows it. A second one would
                # cut off the congratulations page, which then shows an error. Wait for it instead.
                mw.taskman.run_in_background(lambda: None, lambda _: announce(paced))

        def announce(paced: "Paced") -> None:
            if is_open():
                paced.changes.study_queues &= mw.state != "overview"
                on_op_finished(mw, paced, self)

        def run() -> "Paced | None":
            from ..store.holding import any_marked

            return work(col) if any_marked(col) else None

        if is_open():
            mw.taskman.run_in_background(run, finish)


def _release_learned(col: Collection) -> "Paced":
    from ..store.pacing import release_learned

    return release_learned(col)


def _forget_unsuspended(col: Collection) -> "Paced":
    from ..store.pacing import forget_unsuspended

    return forget_unsuspended(col)


def _is_our_cloze(card: Card) -> bool:
    from ..core.wanted import CLOZE
    from ..store.notetypes import MARK

    return bool(card.note_type().get(MARK) == CLOZE)


class LeechWatch:
    """Offers help when an answer makes one of our cards a leech."""

    def __init__(self, mw: AnkiQt) -> None:
        self._mw = mw
        self._was_leech = True

    def before_answer(self, card: Card) -> None:
        self._was_leech = card.note().has_tag(_LEECH)

    def after_answer(self, reviewer: Reviewer, card: Card, ease: int) -> None:
        if ease != 1 or self._was_leech or not _is_our_cloze(card):
            return
        if card.note(reload=True).has_tag(_LEECH):
            from .sets.navigation import offer_remedies

            offer_remedies(self._mw, card)
