"""The confirmation: what a plan will do, and the user's answers to its conflicts."""

from collections.abc import Iterable
from dataclasses import replace

import aqt
from aqt import gui_hooks
from aqt.main import AnkiQt
from aqt.qt import (
    QCheckBox,
    QDialog,
    QDialogButtonBox,
    QHBoxLayout,
    QLabel,
    QListWidget,
    QPushButton,
    QRadioButton,
    QShowEvent,
    Qt,
    QVBoxLayout,
    QWidget,
    pyqtSignal,
    qconnect,
)
from aqt.utils import disable_help_button, restoreGeom, saveGeom, tr

from ...sync.plan import Policy
from .comparison import Comparison
from .overview import Overview, Section
from .table import SectionModel, SectionTable

_GEOMETRY_KEY = "multiWordClozePlan"
_REVISED = "Something changed in the meantime, so nothing was written. This is the new plan."
_REVIEW_LOG = (
    "Anki cannot move a review log to a new card. Ticked, a studied note shrinks in place and its "
    "least-known card stays, with its log. Unticked, the note is rebuilt: the new card takes that "
    "schedule, but no log."
)
_LONGEST_SEARCH_SHOWN = 10_000


class PlanDialog(QDialog):
    """It writes nothing: `operations.run_job` acts on its answer."""

    keep_studied_changed = pyqtSignal(bool)

    def __init__(
        self, parent: QWidget, mw: AnkiQt, overview: Overview, *, is_revised: bool = False
    ) -> None:
        super().__init__(parent)
        self._mw = mw
        self._overwrite: set[int] = set()
        self._lead = f"{_REVISED}\n" if is_revised else ""
        self.setWindowTitle(overview.plan.name)
        # Otherwise not modal, so that the listed notes can be looked at in the Browser.
        if isinstance(parent, QDialog):
            self.setWindowModality(Qt.WindowModality.WindowModal)
        disable_help_button(self)
        self._build()
        self.show_overview(overview)
        self.table.setFocus()

        def give_up() -> None:
            self.close()

        gui_hooks.profile_will_close.append(give_up)
        qconnect(self.destroyed, lambda: gui_hooks.profile_will_close.remove(give_up))

    def show_overview(self, overview: Overview) -> None:
        self.overview = overview
        plan = overview.plan
        self.summary.setText(self._lead + overview.summary)
        self.sections.clear()
        self.sections.addItems(f"{s.title} ({len(s.items):,})" for s in overview.sections)
        self.sections.setFixedWidth(self.sections.sizeHintForColumn(0) + 32)
        self.sections.setCurrentRow(0)
        self.keep_studied.setChecked(overview.policy.keep_studied)
        for widget in (self.keep_studied, self._review_log):
            widget.setVisible(overview.depends_on_keep_studied)
        can_apply = plan.writes or bool(plan.conflict or plan.rewrite_marker)
        self.apply_button.setVisible(can_apply)
        self.apply_button.setEnabled(can_apply)
        self.cancel_button.setText(tr.actions_cancel() if can_apply else tr.actions_close())
        (self.apply_button if can_apply else self.cancel_button).setDefault(True)

    def answers(self) -> Policy:
        conflicts = frozenset[int](item.stored.id for item in self.overview.plan.conflict)
        overwrite = conflicts & self._overwrite
        return replace(self.overview.policy, overwrite=overwrite, keep=conflicts - overwrite)

    def showEvent(self, event: QShowEvent | None) -> None:
        # Any earlier, restoreGeom would set a timer that can outlive the dialog.
        if event and not event.spontaneous():
            restoreGeom(self, _GEOMETRY_KEY, default_size=(800, 540))
        super().showEvent(event)

    def done(self, result: int) -> None:
        saveGeom(self, _GEOMETRY_KEY)
        super().done(result)
        self.deleteLater()

    def _build(self) -> None:
        self.summary = _label()
        font = self.summary.font()
        font.setBold(True)
        self.summary.setFont(font)
        self.sections = QListWidget()
        self.sections.setAccessibleName("Parts of the plan")
        self.sections.setSpacing(2)
        self.explanation, self.reason = _label(), _label()
        self.table = SectionTable()
        self.comparison = Comparison()
        self._decision = self._decision_row()
        self.keep_studied = QCheckBox("Keep &studied notes, with their review log")
        self._review_log = _label(_REVIEW_LOG)

        listing = QVBoxLayout()
        listing.addWidget(self.explanation)
        listing.addWidget(self.table, stretch=1)
        for widget in (self.reason, self.comparison, self._decision):
            listing.addWidget(widget)
        middle = QHBoxLayout()
        middle.addWidget(self.sections)
        middle.addLayout(listing, stretch=1)
        layout = QVBoxLayout(self)
        layout.addWidget(self.summary)
        layout.addLayout(middle, stretch=1)
        layout.addWidget(self.keep_studied)
        layout.addWidget(self._review_log)
        layout.addLayout(self._button_row())

        qconnect(self.sections.currentRowChanged, self._show_section)
        qconnect(self.table.doubleClicked, lambda: self._browse([self._current_note()]))
        qconnect(self.keep_studied.clicked, self._change_keep_studied)

    def _decision_row(self) -> QWidget:
        self.keep, self.overwrite = QRadioButton("&Keep"), QRadioButton("&Overwrite")
        self.keep_all, self.overwrite_all = _button("Keep A&ll"), _button("Over&write All")
        row = QWidget()
        layout = QHBoxLayout(row)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(self.keep)
        layout.addWidget(self.overwrite)
        layout.addStretch()
        layout.addWidget(self.keep_all)
        layout.addWidget(self.overwrite_all)
        qconnect(self.overwrite.toggled, lambda on: self._decide([self._current_note()], on))
        qconnect(self.keep_all.clicked, lambda: self._decide(self._section.note_ids, False))
        qconnect(self.overwrite_all.clicked, lambda: self._decide(self._section.note_ids, True))
        return row

    def _button_row(self) -> QHBoxLayout:
        self.browse_button = _button("Show in &Browser")
        self.apply_button, self.cancel_button = QPushButton("Apply"), QPushButton()
        self.apply_button.setShortcut("Ctrl+Return")
        buttons = QDialogButtonBox()
        buttons.addButton(self.apply_button, QDialogButtonBox.ButtonRole.AcceptRole)
        buttons.addButton(self.cancel_button, QDialogButtonBox.ButtonRole.RejectRole)
        qconnect(buttons.accepted, self.accept)
        qconnect(buttons.rejected, self.reject)
        qconnect(self.browse_button.clicked, lambda: self._browse(self._section.note_ids))
        row = QHBoxLayout()
        row.addWidget(self.browse_button)
        row.addWidget(buttons, stretch=1)
        return row

    @property
    def _section(self) -> Section:
        return self._model.section

    def _show_section(self, number: int) -> None:
        if number < 0:
            return
        section = self.overview.sections[number]
        studied = f" You have studied {len(section.studied):,} of them." if section.studied else ""
        self.explanation.setText(section.explanation + studied)
        self._model = SectionModel(self, section, self._overwrite)
        self.table.show_section(self._model)
        self.comparison.setVisible(section.compares)
        titles = ("Yours", "If overwritten") if section.is_conflicts else ("Now", "Afterwards")
        self.comparison.set_titles(*titles)
        self._decision.setVisible(section.is_conflicts)
        self.browse_button.setEnabled(section.has_notes)
        if selection := self.table.selectionModel():
            qconnect(selection.currentRowChanged, self._show_row)
        self.table.selectRow(0)

    def _show_row(self) -> None:
        row = self._model.row(self.table.currentIndex().row())
        self.reason.setText(row.detail)
        self.reason.setVisible(self._section.is_conflicts or not row.is_html)
        if self._section.compares:
            self.comparison.show_row(row)
        if self._section.is_conflicts:
            self._show_decision()

    def _current_note(self) -> int | None:
        return self._section.note_ids[self.table.currentIndex().row()]

    def _decide(self, note_ids: Iterable[int | None], overwrite: bool) -> None:
        change = self._overwrite.update if overwrite else self._overwrite.difference_update
        change(filter(None, note_ids))
        self._show_decision()
        self.table.repaint_rows()

    def _show_decision(self) -> None:
        (self.overwrite if self._current_note() in self._overwrite else self.keep).setChecked(True)

    def _change_keep_studied(self, keep: bool) -> None:
        self.apply_button.setEnabled(False)  # until the plan that goes with it is shown
        self.keep_studied_changed.emit(keep)

    def _browse(self, note_ids: Iterable[int | None]) -> None:
        if listed := ",".join(map(str, filter(None, note_ids))):
            search = f"nid:{listed}"
            shown = search if len(search) < _LONGEST_SEARCH_SHOWN else ""
            # Not as the search to open with, which would stay in the user's search history.
            browser = aqt.dialogs.open("Browser", self._mw)
            browser.editor.call_after_note_saved(lambda: browser.search_for(search, shown))


def _label(text: str = "") -> QLabel:
    label = QLabel(text)
    label.setTextFormat(Qt.TextFormat.PlainText)
    label.setWordWrap(True)
    return label


def _button(text: str) -> QPushButton:
    button = QPushButton(text)
    button.setAutoDefault(False)
    return button
