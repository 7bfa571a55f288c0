"""Small widgets that the parts of the dialog share."""

from collections.abc import Iterable

from aqt.qt import QComboBox, QFormLayout, QLabel, QPushButton, Qt, QWidget


def plain_label(text: str = "") -> QLabel:
    """For text that may be the user's, and so must not be read as HTML."""
    label = QLabel(text)
    label.setTextFormat(Qt.TextFormat.PlainText)
    label.setWordWrap(True)
    return label


def side_button(text: str, tip: str = "") -> QPushButton:
    """A button that Enter does not press."""
    button = QPushButton(text)
    button.setAutoDefault(False)
    button.setToolTip(tip)
    return button


def combo_box(items: Iterable[tuple[str, object]] = ()) -> QComboBox:
    """Of labels and their values. A long label does not widen the window."""
    box = QComboBox()
    box.setMinimumContentsLength(12)
    box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    for label, value in items:
        box.addItem(label, value)
    return box


def select(box: QComboBox, value: object) -> None:
    box.setCurrentIndex(next((i for i in range(box.count()) if box.itemData(i) == value), 0))


def align_labels(parent: QWidget) -> None:
    """Give the labels of all forms in `parent` one width, so that they read as one form."""
    items = (
        form.itemAt(row, QFormLayout.ItemRole.LabelRole)
        for form in parent.findChildren(QFormLayout)
        for row in range(form.rowCount())
    )
    labels = [label for item in items if item and (label := item.widget())]
    width = max(label.sizeHint().width() for label in labels)
    for label in labels:
        label.setMinimumWidth(width)


def form_layout(parent: QWidget | None = None) -> QFormLayout:
    form = QFormLayout(parent)
    form.setContentsMargins(0, 0, 0, 0)
    form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
    return form
