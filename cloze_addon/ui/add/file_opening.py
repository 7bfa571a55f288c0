"""Reads a file off the UI thread, and asks for its encoding when the bytes do not say."""

from collections.abc import Callable, Sequence
from pathlib import Path

from aqt.main import AnkiQt
from aqt.qt import (
    QDialog,
    QDialogButtonBox,
    QPlainTextEdit,
    QVBoxLayout,
    QWidget,
    qconnect,
)
from aqt.utils import disable_help_button

from ...sources.files.decoding import read_bytes
from ...sources.files.errors import EncodingCandidate, UnknownEncodingError, UnreadableFileError
from ...sources.files.sentences import SentenceFile
from ..background import read_in_background
from ..widgets import combo_box, form_layout, plain_label

_Button = QDialogButtonBox.StandardButton
_Reading = SentenceFile | Sequence[EncodingCandidate]


def open_file(
    parent: QWidget,
    mw: AnkiQt,
    path: Path,
    on_read: Callable[[SentenceFile], object],
    encoding: str | None = None,
) -> None:
    def proceed(reading: _Reading) -> None:
        if isinstance(reading, SentenceFile):
            on_read(reading)
            return
        question = EncodingDialog(parent, path.name, reading)
        qconnect(question.accepted, lambda: open_file(parent, mw, path, on_read, question.chosen()))
        question.open()

    read_in_background(parent, mw, lambda _col, _progress: _read(path, encoding), proceed)


def _read(path: Path, encoding: str | None) -> _Reading:
    try:
        return SentenceFile.read(read_bytes(path), name=path.name, encoding=encoding)
    except UnknownEncodingError as error:
        if error.candidates:
            return error.candidates
        reason = f"has bytes on line {error.line} that are not text: save it again as UTF-8"
        raise UnreadableFileError(path.name, reason) from error


class EncodingDialog(QDialog):
    def __init__(self, parent: QWidget, name: str, candidates: Sequence[EncodingCandidate]) -> None:
        super().__init__(parent)
        self._candidates = candidates
        self.setWindowTitle("Choose an Encoding")
        disable_help_button(self)
        self.encodings = combo_box((one.label, one.encoding) for one in candidates)
        self.sample = QPlainTextEdit(candidates[0].preview)
        self.sample.setReadOnly(True)
        self.sample.setTabChangesFocus(True)
        self.sample.setAccessibleName("Preview")
        buttons = QDialogButtonBox(_Button.Ok | _Button.Cancel)
        form = form_layout()
        form.addRow("&Encoding", self.encodings)
        layout = QVBoxLayout(self)
        question = f"{name} is not saved as Unicode. Choose the encoding in which it reads right."
        layout.addWidget(plain_label(question))
        layout.addLayout(form)
        layout.addWidget(self.sample)
        layout.addWidget(buttons)
        self.resize(520, 300)
        qconnect(self.encodings.currentIndexChanged, self._show_sample)
        qconnect(buttons.accepted, self.accept)
        qconnect(buttons.rejected, self.reject)
        qconnect(self.finished, self.deleteLater)

    def chosen(self) -> str:
        return self._candidates[self.encodings.currentIndex()].encoding

    def _show_sample(self, index: int) -> None:
        self.sample.setPlainText(self._candidates[index].preview)
