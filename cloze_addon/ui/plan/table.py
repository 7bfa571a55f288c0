"""The list of one section of a plan. Only the rows on screen are ever worded."""

import re
from collections.abc import Container
from functools import lru_cache

from anki.utils import strip_html_media
from aqt.qt import (
    QAbstractItemView,
    QAbstractTableModel,
    QHeaderView,
    QModelIndex,
    QObject,
    Qt,
    QTableView,
)
from aqt.utils import tr

from .overview import Row, Section

_LINE_END = re.compile(r"<br\s*/?>|<[ou]l>|</(?:div|p|li|tr|h\d)>", re.IGNORECASE)
_LONGEST_CELL = 300
_NOTE, _DETAIL, _STUDIED, _DECISION = range(4)
_ROOT = QModelIndex()


def readable(html: str) -> str:
    """A field as text, with its cloze markers and the names of its pictures."""
    return "\n".join(strip_html_media(line).strip() for line in _LINE_END.split(html)).strip()


class SectionModel(QAbstractTableModel):
    def __init__(self, parent: QObject, section: Section, overwrite: Container[int]) -> None:
        super().__init__(parent)
        self.section = section
        self._overwrite = overwrite
        self._cells = lru_cache(maxsize=256)(self._word)

    def row(self, number: int) -> Row:
        return self.section.describe(self.section.items[number])

    def rowCount(self, parent: QModelIndex = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.section.items)

    def columnCount(self, parent: QModelIndex = _ROOT) -> int:
        return 0 if parent.isValid() else _DECISION + 1

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = Qt.ItemDataRole.DisplayRole
    ) -> str | None:
        if orientation is Qt.Orientation.Horizontal and role == Qt.ItemDataRole.DisplayRole:
            return (tr.browsing_note(), "Details", "Studied", "Decision")[section]
        return None

    def data(self, index: QModelIndex, role: int = Qt.ItemDataRole.DisplayRole) -> str | None:
        if role != Qt.ItemDataRole.DisplayRole:
            return None
        note_id = self.section.note_ids[index.row()]
        if index.column() == _STUDIED:
            return "Yes" if note_id in self.section.studied else ""
        if index.column() == _DECISION:
            return "Overwrite" if note_id in self._overwrite else "Keep"
        return self._cells(index.row())[index.column()]

    def _word(self, number: int) -> tuple[str, str]:
        row = self.row(number)
        subject = readable(row.subject) if row.is_html else row.subject
        return " ".join(subject.split())[:_LONGEST_CELL], row.detail


class SectionTable(QTableView):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(tr.browsing_notes())
        self.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        self.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        self.setTabKeyNavigation(False)
        self.setAlternatingRowColors(True)
        self.setShowGrid(False)
        self.setWordWrap(False)
        rows = self.verticalHeader()
        assert rows is not None
        rows.hide()
        rows.setMinimumSectionSize(0)
        rows.setDefaultSectionSize(self.fontMetrics().height() + 8)

    def show_section(self, model: SectionModel) -> None:
        previous = self.model(), self.selectionModel()
        self.setModel(model)
        for old in filter(None, previous):
            old.deleteLater()
        header = self.horizontalHeader()
        assert header is not None
        header.setHighlightSections(False)
        header.setSectionsClickable(False)
        header.setSectionResizeMode(_NOTE, QHeaderView.ResizeMode.Stretch)
        width = self.fontMetrics().horizontalAdvance
        header.resizeSection(_DETAIL, width("n") * 26)
        header.resizeSection(_STUDIED, width("Studied") + 40)
        header.resizeSection(_DECISION, width("Overwrite") + 40)
        section = model.section
        has_details = not section.is_conflicts and section.has_details
        self.setColumnHidden(_DETAIL, not has_details)
        self.setColumnHidden(_STUDIED, not section.studied)
        self.setColumnHidden(_DECISION, not section.is_conflicts)

    def repaint_rows(self) -> None:
        if viewport := self.viewport():
            viewport.update()

    def keyboardSearch(self, search: str | None) -> None:
        """Off, because it would word every row to find one."""
