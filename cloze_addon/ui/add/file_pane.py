"""A text, CSV or TSV file as the source."""

from dataclasses import replace
from functools import partial

from anki.collection import Collection
from aqt.qt import (
    QHBoxLayout,
    QHeaderView,
    QSizePolicy,
    QTableWidget,
    QTableWidgetItem,
    QVBoxLayout,
    qconnect,
)

from ...core.errors import OptionError
from ...core.report import Progress
from ...sources.files.sentences import SentenceFile
from ...sync.plan import Job, Plan, Policy
from ...sync.wording import counted
from ..widgets import combo_box, form_layout, plain_label, select, side_button
from .draft import Choices, Draft
from .pane import Inputs, Pane
from .text_pane import typed_job

_ROWS_SHOWN = 30
_COLUMNS_SHOWN = 20
_CELL_LENGTH = 200


class FilePane(Pane):
    asks_for = frozenset({"target", "html"})

    def __init__(self, name: str, file: SentenceFile) -> None:
        super().__init__()
        self._file = file
        table = file.table
        headings = [
            (table.header[index] if table.header else "") or f"Column {index + 1}"
            for index in range(table.width)
        ]
        columns = [(heading, number) for number, heading in enumerate(headings, 1)]
        self.column, self.prompt = combo_box(columns), combo_box([("None", None), *columns])
        select(self.column, file.likely_column)
        self.close_button = side_button("Close &File", "Go back to typed text")
        top = QHBoxLayout()
        rows = counted(len(table.rows), "row" if table.width > 1 else "line")
        top.addWidget(plain_label(f"{name}: {rows}"), stretch=1)
        top.addWidget(self.close_button)
        form = form_layout()
        for label, box in (("Se&ntence", self.column), ("P&rompt", self.prompt)):
            form.addRow(label, box)
            qconnect(box.currentIndexChanged, lambda _index: self.changed.emit())
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addLayout(top)
        layout.addWidget(self._first_rows(headings), stretch=1)
        layout.addLayout(form)
        for box in (self.column, self.prompt):
            form.setRowVisible(box, table.width > 1)
        self.setFocusProxy(self.column if table.width > 1 else self.close_button)

    def draft(self, inputs: Inputs) -> Draft:
        column, prompt = self.column.currentData(), self.prompt.currentData()
        if column == prompt:
            raise OptionError("The prompt would show the answer: choose another column for it.")
        column = column if self._file.table.width > 1 else None
        return Draft(partial(_file_job, self._file, column, prompt, inputs))

    def has_several_sentences(self) -> bool:
        return len(self._file.table.rows) > 1

    def _first_rows(self, headings: list[str]) -> QTableWidget:
        rows = self._file.table.rows[:_ROWS_SHOWN]
        view = QTableWidget(len(rows), min(len(headings), _COLUMNS_SHOWN))
        view.setAccessibleName("The first rows of the file")
        view.setHorizontalHeaderLabels(headings)
        view.setVerticalHeaderLabels(str(row.line) for row in rows)
        view.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        view.setTabKeyNavigation(False)
        view.setWordWrap(False)
        view.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
        view.setMinimumHeight(6 * view.fontMetrics().lineSpacing())
        if header := view.horizontalHeader():
            header.setMinimumSectionSize(90)
            header.setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
            header.setVisible(len(headings) > 1)
        for index, row in enumerate(rows):
            for column, cell in enumerate(row.cells[:_COLUMNS_SHOWN]):
                view.setItem(index, column, QTableWidgetItem(cell[:_CELL_LENGTH]))
        return view


def _file_job(
    file: SentenceFile, column: int | None, prompt: int | None, inputs: Inputs, choices: Choices
) -> Job:
    def job(col: Collection, policy: Policy, progress: Progress) -> Plan:
        sources, skipped = file.sources(
            inputs.options, column=column, prompt_column=prompt, tags=inputs.tags
        )
        plan = typed_job(sources, inputs.deck, choices)(col, policy, progress)
        return replace(plan, skipped=[*skipped, *plan.skipped])

    return job
