"""The confirmation: what a plan will do, and the user's answers to its conflicts."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial

from aqt.main import AnkiQt
from aqt.qt import (
    QCheckBox,
    QHBoxLayout,
    QListWidget,
    QRadioButton,
    QVBoxLayout,
    QWidget,
    pyqtSignal,
    qconnect,
)
from aqt.utils import tr

from ...sync.overview import Overview, Section
from ...sync.plan import Policy
from ..widgets import plain_label, side_button
from ..window import Window, show_in_browser
from .table import Comparison, SectionModel, SectionTable

_REVISED = "Something changed in the meantime, so nothing was written. This is the new plan."
_REVIEW_LOG = (
    "Anki cannot move a review log to a new card. Ticked, a studied note shrinks in place and its "
    "least-known card stays, with its log. Unticked, the note is rebuilt: the new card takes that "
    "schedule, but no log."
)


class PlanDialog(Window):
    """It writes nothing: `operations.run_job` acts on its answer."""

    keep_studied_changed = pyqtSignal(bool)

    def __init__(
        self, parent: QWidget, mw: AnkiQt, overview: Overview, *, is_revised: bool = False
    ) -> None:
        super().__init__(mw, parent, title=overview.plan.name, name="Plan", size=(800, 540))
        self._overwrite: set[int] = set()
        self._browse = partial(show_in_browser, mw)
        self._lead = f"{_REVISED}\n" if is_revised else ""
        self._build()
        self.show_overview(overview)
        self.table.setFocus()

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
        can_apply = plan.writes or bool(plan.conflict or plan.after_write)
        self.go_button.setVisible(can_apply)
        self.go_button.setEnabled(can_apply)
        self.close_button.setText(tr.actions_cancel() if can_apply else tr.actions_close())
        (self.go_button if can_apply else self.close_button).setDefault(True)

    def answers(self) -> Policy:
        conflicts = frozenset[int](item.stored.id for item in self.overview.plan.conflict)
        overwrite = conflicts & self._overwrite
        return replace(self.overview.policy, overwrite=overwrite, keep=conflicts - overwrite)

    def _build(self) -> None:
        self.summary = plain_label()
        font = self.summary.font()
        font.setBold(True)
        self.summary.setFont(font)
        self.sections = QListWidget()
        self.sections.setAccessibleName("Parts of the plan")
        self.sections.setSpacing(2)
        self.explanation, self.reason = plain_label(), plain_label()
        self.table = SectionTable()
        self.comparison = Comparison()
        self._decision = self._decision_row()
        self.keep_studied = QCheckBox("Keep &studied notes, with their review log")
        self._review_log = plain_label(_REVIEW_LOG)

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
        self.keep_all, self.overwrite_all = side_button("Keep A&ll"), side_button("Over&write All")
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
        self.browse_button = side_button("Show in &Browser")
        buttons = self.make_buttons("Apply", self.accept, on_enter=True)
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
        self.go_button.setEnabled(False)  # until the plan that goes with it is shown
        self.keep_studied_changed.emit(keep)
