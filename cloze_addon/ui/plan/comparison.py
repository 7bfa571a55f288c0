"""A note's text as it is, beside what it would become, with the differences marked."""

import re
from collections.abc import Mapping
from difflib import SequenceMatcher
from html import escape

from aqt import colors
from aqt.qt import QGridLayout, QLabel, QTextBrowser, QWidget
from aqt.theme import theme_manager

from .overview import Row
from .table import readable

_PIECE = re.compile(r"[^\W\u2e80-\u9fff]+|.", re.DOTALL)
# Comparing takes quadratic time, and laying text out is not free either.
_MOST_COMPARED = 400
_MOST_SHOWN = 20_000


class Comparison(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.before, self.after = QTextBrowser(), QTextBrowser()
        self._titles = QLabel(), QLabel()
        layout = QGridLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        for column, pane in enumerate((self.before, self.after)):
            pane.setMinimumHeight(self.fontMetrics().height() * 3)
            pane.setMaximumHeight(self.fontMetrics().height() * 6)
            layout.addWidget(self._titles[column], 0, column)
            layout.addWidget(pane, 1, column)

    def set_titles(self, *titles: str) -> None:
        for label, pane, title in zip(self._titles, (self.before, self.after), titles, strict=True):
            label.setText(title)
            pane.setAccessibleName(title)

    def show_row(self, row: Row) -> None:
        before, after = _text(row.before), _text(row.after)
        if before == after:  # only the formatting differs
            before, after = "\n".join(row.before.values()), "\n".join(row.after.values())
        if row.after:
            before, after = _marked(before, after)
        else:
            outcome = "The note is removed." if row.before else "Its text stays the same."
            before, after = escape(before), f"<i>{outcome}</i>"
        for pane, html in ((self.before, before), (self.after, after)):
            pane.setHtml(f'<div style="white-space: pre-wrap">{html}</div>')


def _text(fields: Mapping[str, str]) -> str:
    is_named = len(fields) > 1
    lines = (f"{name}: " * is_named + readable(value) for name, value in fields.items())
    return "\n".join(lines)[:_MOST_SHOWN]


def _marked(before: str, after: str) -> tuple[str, str]:
    old, new = _PIECE.findall(before), _PIECE.findall(after)
    if max(len(old), len(new)) > _MOST_COMPARED:
        return escape(before), escape(after)
    style = f"font-weight: bold; background-color: {theme_manager.var(colors.HIGHLIGHT_BG)}"
    left, right = [], []
    for change, a, b, c, d in SequenceMatcher(None, old, new, autojunk=False).get_opcodes():
        form = "{}" if change == "equal" else f'<span style="{style}">{{}}</span>'
        left.append(form.format(escape("".join(old[a:b]))))
        right.append(form.format(escape("".join(new[c:d]))))
    return "".join(left), "".join(right)
