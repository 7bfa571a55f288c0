"""A file as the source: opening it, and the choices of how to read it."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import cast

from anki.collection import Collection
from aqt.main import AnkiQt
from aqt.qt import (
    QCheckBox,
    QHBoxLayout,
    QHeaderView,
    QPlainTextEdit,
    QSizePolicy,
    QTableWidget,
    QTableWidgetItem,
    QVBoxLayout,
    QWidget,
    qconnect,
)

from ...core.errors import OptionError
from ...core.report import Progress
from ...sources.files.decoding import ENCODINGS, UnknownEncodingError, encoding_previews, read_bytes
from ...sources.files.sentences import SentenceFile, read_text
from ...sources.files.table import SEPARATORS, Table
from ...sources.text.adding import gather_typed
from ...sources.text.preview.draft import Adding, Draft
from ...sync.wording import counted
from ..background import read_in_background
from ..widgets import combo_box, form_layout, plain_label, select, side_button
from ..window import Window
from .pane import Inputs, Pane

_ROWS_SHOWN = 30
_COLUMNS_SHOWN = 20
_CELL_LENGTH = 200
FILE_TYPES = "Text, CSV or TSV (*.txt *.csv *.tsv *.tab);;All files (*)"


def open_pane(
    current: Pane, mw: AnkiQt, paths: Sequence[Path], show: Callable[["FilePane"], object]
) -> None:
    """Read a file, and have its pane shown in place of `current`."""
    parent, path = current.window() or current, paths[0]
    open_file(parent, mw, path, lambda file: show(FilePane(path.name, file)))


def open_file(
    parent: QWidget,
    mw: AnkiQt,
    path: Path,
    on_read: Callable[[SentenceFile], object],
    encoding: str | None = None,
) -> None:
    """Reads it off the UI thread, and asks for its encoding when the bytes do not say."""

    def read(_col: Collection, _progress: Progress) -> SentenceFile | dict[str, str]:
        data = read_bytes(path)
        try:
            return SentenceFile.parse(
                read_text(data, name=path.name, encoding=encoding), name=path.name
            )
        except UnknownEncodingError:
            if previews := encoding_previews(data):
                return previews
            raise

    def proceed(result: SentenceFile | dict[str, str]) -> None:
        if isinstance(result, SentenceFile):
            on_read(result)
            return
        question = EncodingDialog(mw, parent, path.name, result)
        chosen = question.encodings.currentData
        qconnect(question.accepted, lambda: open_file(parent, mw, path, on_read, chosen()))
        question.open()

    read_in_background(parent, mw, read, proceed)


class EncodingDialog(Window):
    def __init__(self, mw: AnkiQt, parent: QWidget, name: str, previews: Mapping[str, str]) -> None:
        super().__init__(mw, parent, title="Choose an Encoding", name="Encoding", size=(520, 300))
        self.encodings = combo_box((ENCODINGS[encoding], encoding) for encoding in previews)
        self.sample = QPlainTextEdit(previews[self.encodings.currentData()])
        self.sample.setReadOnly(True)
        self.sample.setTabChangesFocus(True)
        self.sample.setAccessibleName("Preview")
        form = form_layout()
        form.addRow("&Encoding", self.encodings)
        layout = QVBoxLayout(self)
        question = f"{name} is not saved as Unicode. Choose the encoding in which it reads right."
        layout.addWidget(plain_label(question))
        layout.addLayout(form)
        layout.addWidget(self.sample)
        layout.addWidget(self.make_buttons("Open", self.accept, on_enter=True))
        qconnect(
            self.encodings.currentIndexChanged,
            lambda _index: self.sample.setPlainText(previews[self.encodings.currentData()]),
        )


class FilePane(Pane):
    asks_for = frozenset({"target", "html"})

    def __init__(self, name: str, file: SentenceFile) -> None:
        super().__init__()
        self._name = name
        self._summary = plain_label()
        self.close_button = side_button("Close &File", "Go back to typed text")
        self.rows = RowsView()
        names = [(name.title(), separator) for name, separator in SEPARATORS.items()]
        self.separator = combo_box([("None", ""), *names])
        self.separator.setToolTip("What stands between the columns. With None, lines stay whole.")
        self.header = QCheckBox("Header")
        self.header.setToolTip("The first row names the columns")
        self.column, self.prompt = combo_box(), combo_box()
        self._lay_out()
        self._show(file)
        qconnect(
            self.separator.currentIndexChanged, lambda _: self._cut_anew(self._file.has_header)
        )
        qconnect(self.header.toggled, self._cut_anew)
        for box in (self.column, self.prompt):
            qconnect(box.currentIndexChanged, lambda _index: self.changed.emit())
        self.setFocusProxy(self.column if file.table.width > 1 else self.close_button)

    def draft(self, inputs: Inputs) -> Draft:
        column, prompt = self.column.currentData(), self.prompt.currentData()
        if column == prompt:
            raise OptionError("The prompt would show the answer: choose another column for it.")
        column = column if self._file.table.width > 1 else None
        read = partial(
            self._file.sources,
            inputs.options,
            column=column,
            prompt_column=prompt,
            tags=inputs.tags,
        )
        return Adding(lambda _col, _progress: gather_typed(*read()), inputs.deck)

    def has_several_sentences(self) -> bool:
        return len(self._file.table.rows) > 1

    def _lay_out(self) -> None:
        top, cutting = QHBoxLayout(), QHBoxLayout()
        top.addWidget(self._summary, stretch=1)
        top.addWidget(self.close_button)
        cutting.addWidget(self.separator, stretch=1)
        cutting.addWidget(self.header)
        self._form = form_layout()
        self._form.addRow("Separator", cutting)
        self._form.addRow("Se&ntence", self.column)
        self._form.addRow("P&rompt", self.prompt)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addLayout(top)
        layout.addWidget(self.rows, stretch=1)
        layout.addLayout(self._form)

    def _cut_anew(self, has_header: bool | None) -> None:
        cut = partial(
            SentenceFile.parse,
            self._file.text,
            name=self._name,
            separator=self.separator.currentData(),
            has_header=has_header,
        )
        mw = cast(Window, self.window()).mw
        read_in_background(self, mw, lambda _col, _progress: cut(), self._show)

    def _show(self, file: SentenceFile) -> None:
        self._file, table = file, file.table
        rows = counted(len(table.rows), "row" if table.width > 1 else "line")
        self._summary.setText(f"{self._name}: {rows}")
        self.rows.show_table(table)
        controls = self.separator, self.header, self.column, self.prompt
        for control in controls:
            control.blockSignals(True)
        select(self.separator, table.separator)
        self.header.setChecked(bool(table.header))
        for box in (self.column, self.prompt):
            box.clear()
            for number, heading in enumerate(table.headings, 1):
                box.addItem(heading, number)
            self._form.setRowVisible(box, table.width > 1)
        self.prompt.insertItem(0, "None", None)
        select(self.column, file.likely_column)
        select(self.prompt, None)
        for control in controls:
            control.blockSignals(False)
        self.changed.emit()


class RowsView(QTableWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("The first rows of the file")
        self.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        self.setTabKeyNavigation(False)
        self.setWordWrap(False)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
        self.setMinimumHeight(6 * self.fontMetrics().lineSpacing())

    def show_table(self, table: Table) -> None:
        rows = table.rows[:_ROWS_SHOWN]
        self.setRowCount(len(rows))
        self.setColumnCount(min(table.width, _COLUMNS_SHOWN))
        self.setHorizontalHeaderLabels(table.headings)
        self.setVerticalHeaderLabels(str(row.line) for row in rows)
        if header := self.horizontalHeader():
            header.setMinimumSectionSize(90)
            header.setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
            header.setVisible(table.width > 1 or bool(table.header))
        for index, row in enumerate(rows):
            for column, cell in enumerate(row.cells[:_COLUMNS_SHOWN]):
                self.setItem(index, column, QTableWidgetItem(cell[:_CELL_LENGTH]))
