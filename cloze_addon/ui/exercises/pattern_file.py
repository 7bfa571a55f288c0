"""A button for choosing a file of the user's own reorder patterns."""

from pathlib import Path

from aqt.qt import QFileDialog, QPushButton, pyqtSignal, qconnect


class PatternFile(QPushButton):
    """While it holds a file, a click lets go of it."""

    changed = pyqtSignal()

    def __init__(self) -> None:
        super().__init__()
        self.setAutoDefault(False)
        self.setToolTip("A JSON file of sentence patterns for reorder exercises.")
        qconnect(self.clicked, self._choose)
        self.set_path(None)

    def set_path(self, path: Path | None) -> None:
        self.path = path
        self.setText(f"Remove {path.name.replace('&', '&&')}" if path else "Choose File...")
        self.changed.emit()

    def _choose(self) -> None:
        name = ""
        if self.path is None:
            name, _ = QFileDialog.getOpenFileName(self, "Reorder Patterns", "", "JSON (*.json)")
        self.set_path(Path(name) if name else None)
