"""Anki's export dialog writes nothing that a note no longer shows, and leaves it as it was."""

from aqt.import_export.exporting import ExportDialog

from tests.studying import edit, generated, snapshot


def test_a_name_that_was_taken_out_by_hand_is_not_exported(gui, mw, tmp_path, monkeypatch):
    col, path = mw.col, tmp_path / "notes.txt"
    gui.module("api").add_text(col, "Call Mr Meier {today}", deck="D", pattern="marked")
    (note,) = generated(col)
    edit(col, note.id, Text="Call him {{c1::today}}")
    before, undo = snapshot(col), col.undo_status().undo
    dialog = ExportDialog(mw, nids=[note.id])
    names = [exporter.__name__ for exporter in dialog.exporter_classes]
    dialog.exporter_changed(names.index("NoteCsvExporter"))
    monkeypatch.setattr(dialog, "get_out_path", lambda: str(path))  # the system's file chooser
    dialog.accept()
    gui.wait_until(lambda: path.exists() and col.undo_status().undo == undo)
    assert "Call him" in path.read_text(encoding="utf-8")
    assert "Meier" not in path.read_text(encoding="utf-8")
    assert snapshot(col) == before


def test_a_second_copy_of_the_add_on_adds_no_menu_and_says_so(gui, mw, monkeypatch):
    install, said = gui.module("ui.install"), []
    monkeypatch.setattr(install, "show_warning", lambda text, **_: said.append(text))
    entries = len(mw.form.menuTools.actions())
    install.install(mw, "1234567")
    gui.wait_until(lambda: said)
    assert len(mw.form.menuTools.actions()) == entries
    assert "twice" in said[0]
