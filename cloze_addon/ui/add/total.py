"""The live total, and a sign of life while a long text is being counted."""

from aqt.qt import QHBoxLayout, QLabel, QProgressBar, QTimer, QWidget, qconnect

from ...sync.wording import counted
from .listing import Tally

_LONG_WAIT_MS = 500


class Total(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.label = QLabel()
        self._bar = QProgressBar()
        self._bar.setRange(0, 0)
        self._bar.setTextVisible(False)
        self._bar.setFixedSize(120, 8)
        self._bar.hide()
        self._long_wait = QTimer(self)
        self._long_wait.setSingleShot(True)
        qconnect(self._long_wait.timeout, self._bar.show)
        layout = QHBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(self.label)
        layout.addWidget(self._bar)
        layout.addStretch()

    def show_totals(self, totals: Tally) -> None:
        self._long_wait.stop()
        self._bar.hide()
        self.label.setText(f"{counted(totals.notes)}, {counted(totals.cards, 'card')}")

    def show_counting(self, *, then_adding: bool) -> None:
        self._long_wait.start(_LONG_WAIT_MS)
        self.label.setText("Counting, then adding…" if then_adding else "Counting…")
