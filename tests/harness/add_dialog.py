"""Drives the main dialog as a user would, and reads its preview from the page."""

import json

import aqt
from anki.collection import AddNoteRequest
from aqt.editor import EditorState
from aqt.qt import QMessageBox, QPoint, Qt
from PyQt6.QtTest import QTest

# Only the selected card is drawn, so the others are read from the page's values.
_NOTES = """shownPage.sections.flatMap(notesOf).map(note => {
    const read = (side, part) => note.cards.map(card =>
        inertNodes(card[side], {keepsClasses: true}).querySelector(part)?.textContent);
    return {
        ticked: note.ticked,
        fronts: read('front', '.text'),
        backs: read('back', '.text'),
        prompts: read('front', '.prompt'),
    };
})"""


class AddDriver:
    def __init__(self, gui):
        """Waits for the dialog to open."""
        self.gui = gui
        self.dialog = gui.window("AddDialog")
        self.form = self.dialog.form
        self.options = self.form.options
        self.view = self.dialog.preview.view
        self.settle()

    @classmethod
    def from_tools(cls, gui, text=""):
        trigger(gui.mw.form.menuTools, "Add Multi-Word Cloze Notes")
        return cls(gui).type(text)

    @classmethod
    def from_browser(cls, gui, search, entry="Add Multi-Word Cloze Notes"):
        """Closes the Browser again.

        Its editor saves a note 0.6 s after each time it loads it, over whatever a test has written
        or undone since.
        """
        browser = aqt.dialogs.open("Browser", gui.mw, search=(search,))
        gui.wait_for_ops()
        browser.table.select_all()
        gui.wait_for_ops()
        if browser.table.len_selection() == 1:
            gui.wait_until(lambda: browser.editor.state is not EditorState.INITIAL)
        trigger(browser.form.menu_Notes, entry)
        driver = cls(gui)
        browser.close()
        gui.wait_until(lambda: browser not in gui.windows())
        gui.wait_for_ops()
        return driver.settle()

    @classmethod
    def from_notes(cls, gui, search):
        """As from the Browser, which takes seconds to open."""
        launch = gui.module("ui.add.launch")
        launch.add_from_notes(gui.mw, gui.mw, sorted(gui.mw.col.find_notes(search)), search)
        return cls(gui)

    @classmethod
    def editing(cls, gui, search):
        """As by Edit Source."""
        gui.module("ui.add.launch").edit_source(gui.mw, gui.mw, gui.mw.col.find_notes(search)[0])
        return cls(gui)

    def settle(self):
        self.js("null")  # lets messages from the page arrive
        self.gui.wait(0.03)
        self.gui.wait_until(lambda: self.dialog.live.is_current)
        self.js("null")
        return self

    def js(self, code):
        return self.gui.js(self.view, code)

    def type(self, text):
        self.form.pane.box.setPlainText(text)
        return self.settle()

    def choose(self, box, label):
        (index,) = (i for i in range(box.count()) if box.itemText(i).startswith(label))
        box.setCurrentIndex(index)
        box.activated.emit(index)
        return self.settle()

    def preset(self, name):
        return self.choose(self.form.presets.box, name)

    @property
    def total(self):
        return self.dialog.total.text()

    def notes(self):
        return self.js(_NOTES)

    def fronts(self):
        """Of the ticked notes on this page."""
        return [front for note in self.notes() if note["ticked"] for front in note["fronts"]]

    def texts(self, selector):
        found = f"document.querySelectorAll({json.dumps(selector)})"
        return self.js(f"[...{found}].map(node => node.textContent)")

    def notices(self):
        return "\n".join(self.texts(".notice"))

    def click(self, selector, index=0, *, drag_to=None):
        """With the real mouse events of Qt."""
        target = self.view.focusProxy()
        start = self._centre(selector, index)
        end = start if drag_to is None else self._centre(selector, drag_to)
        self.js("window.released = false; onmouseup = () => released = true; null")
        QTest.mousePress(target, Qt.MouseButton.LeftButton, pos=start)
        QTest.mouseMove(target, end)
        self.gui.wait(0.05)
        QTest.mouseRelease(target, Qt.MouseButton.LeftButton, pos=end)
        self.gui.wait_for_js(self.view, "released")
        return self.settle()

    def press(self, *keys, modifier=Qt.KeyboardModifier.NoModifier):
        for key in keys:
            QTest.keyClick(self.view.focusProxy(), getattr(Qt.Key, f"Key_{key}"), modifier)
            self.gui.wait(0.05)
        return self.settle()

    def add(self):
        self.dialog.go_button.click()
        self.gui.wait_for_ops()

    def add_and_close(self):
        self.add()
        self.wait_until_closed()

    def apply(self):
        """Apply an edit, confirm its plan, and return that plan."""
        self.add()
        confirmation = self.gui.window("PlanDialog")
        plan = confirmation.overview.plan
        confirmation.go_button.click()
        self.wait_until_closed()
        return plan

    def wait_until_closed(self):
        self.gui.wait_until(lambda: self.dialog not in self.gui.windows())
        self.gui.wait_for_ops()

    def answer(self, label):
        return press_in_box(self.gui, label)

    def _centre(self, selector, index):
        x, y = self.js(f"""(() => {{
            const node = document.querySelectorAll({json.dumps(selector)})[{index}];
            node.parentElement.closest('details')?.setAttribute('open', '');
            node.scrollIntoView({{block: 'nearest'}});
            const box = node.getBoundingClientRect();
            return [box.x + box.width / 2, box.y + box.height / 2];
        }})()""")
        self.gui.wait(0.05)
        return QPoint(round(x), round(y))


def press_in_box(gui, label):
    """Press a button of the message box that is open, and return its text."""
    box = gui.window("MessageBox")
    assert isinstance(box, QMessageBox)
    text = box.text()
    (button,) = (b for b in box.buttons() if b.text().replace("&", "") == label)
    button.click()
    gui.wait_for_ops()
    return text


def trigger(menu, label):
    """Choose the entry, of this menu or a submenu, whose label starts like this."""
    actions = [a for top in menu.actions() for a in (top.menu().actions() if top.menu() else [top])]
    (action,) = (a for a in actions if a.text().replace("&", "").startswith(label))
    action.trigger()


def add_basic_notes(col, rows):
    notes = [col.new_note(col.models.by_name("Basic")) for _ in rows]
    for note, fields in zip(notes, rows, strict=True):
        note.fields = list(fields)
        col.add_note(note, 1)
    return notes


def cloze_texts(col):
    """The first fields of the generated notes, in the order they were added."""
    return [col.get_note(nid).fields[0] for nid in sorted(col.find_notes("State:_*"))]


def add_notes_of(col, name, rows, deck="Default", tags=()):
    """Notes of a new note type, from their fields by name."""
    note_type = col.models.by_name(name)
    if not note_type:
        note_type = col.models.new(name)
        for field in rows[0]:
            col.models.add_field(note_type, col.models.new_field(field))
        template = col.models.new_template("Card") | {"qfmt": f"{{{{{next(iter(rows[0]))}}}}}"}
        col.models.add_template(note_type, template)
        note_type = col.models.get(col.models.add(note_type).id)
    notes = [col.new_note(note_type) for _ in rows]
    for note, row in zip(notes, rows, strict=True):
        note.fields, note.tags = list(row.values()), list(tags)
    col.add_notes([AddNoteRequest(note, col.decks.id(deck)) for note in notes])
    return notes
