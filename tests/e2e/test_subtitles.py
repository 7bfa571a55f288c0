"""From a film's subtitles and their translation to cards for the words that the learner lacks."""

import re

from aqt.qt import QFileDialog

from tests.harness.add_dialog import AddDriver
from tests.sources.files.srt import srt

FILM = """
<i>Der Zug nach Hamburg</i>|hat heute Verspätung. = The train to Hamburg|is late today.
[Tür knallt] Wo ist mein Koffer? = [door slams] Where is my suitcase?
Ich habe den Schlüssel|in der Küche vergessen. = I forgot the key|in the kitchen.
Meine Schwester arbeitet|im Krankenhaus. = My sister works|at the hospital.
{\\an8}Wir brauchen einen neuen Plan. = We need a new plan.
Der Nachbar verkauft sein Fahrrad. = The neighbour is selling his bicycle.
Kannst du das Fenster öffnen? = Can you open the window?
Die Kinder schlafen schon lange. = The children have long been asleep.
Morgen besuchen wir|unsere Großmutter. = Tomorrow we are visiting|our grandmother.
Das Wetter wird immer schlechter. = The weather keeps getting worse.
Er trinkt seinen Kaffee ohne Zucker. = He drinks his coffee without sugar.
Die Polizei sucht einen Zeugen. = The police are looking for a witness.
Warum erzählst du mir|nie die Wahrheit? = Why do you never|tell me the truth?
Der Hund wartet vor dem Laden. = The dog is waiting outside the shop.
Sie schreibt ihrem Bruder einen Brief. = She is writing her brother a letter.
Diese Brücke ist sehr gefährlich. = This bridge is very dangerous.
"""


def test_a_film_and_its_translation_become_forty_cards_in_three_clicks(
    gui, mw, tmp_path, monkeypatch
):
    german, english = zip(*(line.split(" = ") for line in FILM.strip().splitlines()), strict=True)
    for code, lines in (("de", german), ("en", english)):
        text = srt(*"|".join(lines).split("|"))
        (tmp_path / f"Film.{code}.srt").write_text(text, encoding="utf-8")
    chosen = [str(tmp_path / "Film.de.srt")]
    monkeypatch.setattr(QFileDialog, "getOpenFileNames", lambda *_: (chosen, ""))

    add = AddDriver.from_tools(gui)
    add.form.pane.open_button.click()
    gui.wait_for_ops()
    gui.screenshot(add.settle().dialog, "film")
    add.add_and_close()

    def spoken(line):
        return re.sub(r"<.*?>|\[.*?\] |\{.*?\}", "", line).replace("|", " ")

    translations = dict(zip(map(spoken, german), map(spoken, english), strict=True))
    assert mw.col.card_count() == 40
    for note in map(mw.col.get_note, mw.col.find_notes("")):
        sentence = re.sub(r"\{\{c1::|\}\}", "", note["Text"])
        assert note["Prompt"] == translations[sentence]
