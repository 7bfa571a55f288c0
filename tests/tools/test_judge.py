import pytest

from cloze_addon import api
from tests.studying import generated
from tools.judge_cards import faults

SOURCE = "<b>one</b> two [sound:a.mp3]"


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("<b>{{c1::one}}</b> too", "back differs"),
        ("{{c1::one}} two", "back differs"),
        ("<b>{{c1::one}}</b>two", "back differs"),
        ("<b>{{c1::one</b> two}}", "balance"),
        ("<b>{{c1::one}}</b> two [sound:a.mp3]", "back only"),
        ("<b>{{c1::one::one}}</b> two", "front shows"),
        ("<b>one</b>{{c1:: }}two", "nothing is hidden"),
        ("<b>{{c1::one}}</b> {{c2::two}}", "missing card"),
    ],
)
def test_the_judge_finds_a_spoiled_card(col, text, fault):
    api.add_text(col, SOURCE, deck="A", html=True)
    note = generated(col)[0]
    assert not list(faults(note, SOURCE))
    col.db.execute("update notes set flds = replace(flds, ?, ?)", note["Text"], text)
    note.load()
    assert fault in " ".join(faults(note, SOURCE))
