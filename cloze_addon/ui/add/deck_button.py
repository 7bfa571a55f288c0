"""Chooses the deck. Unlike Anki's DeckChooser, it can name one that is yet to be made."""

from aqt.main import AnkiQt
from aqt.qt import QPushButton, QSizePolicy, pyqtSignal, qconnect
from aqt.studydeck import StudyDeck
from aqt.utils import shortcut, tr


class DeckButton(QPushButton):
    changed = pyqtSignal()

    def __init__(self, mw: AnkiQt, name: str) -> None:
        super().__init__()
        self._mw = mw
        self.setAutoDefault(False)
        self.setToolTip(shortcut(tr.qt_misc_target_deck_ctrlandd()))
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.set_deck(name)
        qconnect(self.clicked, self._choose)

    def set_deck(self, name: str) -> None:
        self.deck = name
        self.setText(name.replace("&", "&&"))
        self.setShortcut("Ctrl+D")  # a new text clears it
        self.changed.emit()

    def _choose(self) -> None:
        StudyDeck(
            self._mw,
            current=self.deck,
            accept=tr.actions_choose(),
            title=tr.qt_misc_choose_deck(),
            parent=self.window(),
            geomKey="selectDeck",
            callback=lambda chosen: self.set_deck(chosen.name or self.deck),
        )
