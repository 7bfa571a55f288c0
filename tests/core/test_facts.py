import re

import pytest

from cloze_addon import api
from tests.anki_tools import edit_source
from tests.studying import generated

CHAPTER = """The heart

The mitral valve has two cusps. It lies behind the sternum. What does this mean?
Figure 3 shows the cardiac cycle. We now turn to the lungs."""


def answers(text, **options):
    notes = api.generate(text, pattern="facts", mode="sequential", **options)
    return [re.findall(r"\{\{c\d::(.*?)\}\}", note) for note in notes]


@pytest.mark.parametrize(
    ("sentence", "thing"),
    [
        ("The Treaty of Versailles was signed on 28 June 1919.", "28 June 1919"),
        ("The Treaty of Versailles was signed on 28 June 1919.", "Treaty of Versailles"),
        ("The name oxygen was coined in 1777 by Antoine Lavoisier.", "1777"),
        ("The name oxygen was coined in 1777 by Antoine Lavoisier.", "Antoine Lavoisier"),
        ("Give 0.5 mg of adrenaline.", "0.5 mg"),
        ("Warfarin acts by inhibiting vitamin K epoxide reductase.", "vitamin K epoxide reductase"),
        ("The normal range of serum potassium is 3.5–5.0 mmol/L.", "3.5–5.0 mmol/L"),
        ("Energy and mass are related by E = mc².", "E = mc²"),
        ("Type 1 diabetes is caused by the loss of beta cells.", "Type 1 diabetes"),
        ("Donoghue v Stevenson was decided in 1932.", "Donoghue v Stevenson"),
        ("Marbury v. Madison established judicial review in 1803.", "Marbury v. Madison"),
        ("Theft is defined in the Theft Act 1968.", "Theft Act 1968"),
        ("The Peace of Westphalia ended the Thirty Years' War.", "Thirty Years' War"),
        ("Damage to the radial nerve causes wrist drop.", "wrist drop"),
        ("Hypokalaemia produces U waves on the ECG.", "U waves"),
        ("Loop diuretics inhibit the Na-K-2Cl cotransporter in the kidney.", "Loop diuretics"),
        ("Broca's area lies in the inferior frontal gyrus.", "inferior frontal gyrus"),
        ("Reed-Sternberg cells are characteristic of Hodgkin lymphoma.", "Hodgkin lymphoma"),
        ("Binary search runs in O(log n) time.", "O(log n)"),
        ("Parietal cells secrete hydrochloric acid and intrinsic factor.", "hydrochloric acid"),
        ("Naloxone reverses opioid overdose.", "Naloxone"),
        ("Die Mauer fiel am 9. November 1989 in Berlin.", "9. November 1989"),
    ],
)
def test_a_blank_is_a_whole_thing(sentence, thing):
    (asked,) = answers(sentence)
    assert thing in asked
    assert len(asked) <= 3


def test_an_abbreviation_is_hidden_with_what_it_stands_for():
    (asked,) = answers("Cells get their energy from adenosine triphosphate (ATP).")
    assert "adenosine triphosphate (ATP)" in asked


def test_the_items_of_a_list_are_asked_alike():
    assert answers("A contract requires offer, acceptance and consideration.") == [
        ["offer", "acceptance", "consideration"]
    ]


def test_what_the_author_marked_comes_first():
    assert answers("Warfarin inhibits <b>an enzyme</b> in the liver.", html=True) == [["an enzyme"]]
    assert answers("Oxygen was named in {{c1::1777}} by Lavoisier.", html=True) == [["1777"]]


def test_a_limit_gives_so_many_blanks_in_one_note():
    sentence = "The name oxygen was coined in 1777 by Antoine Lavoisier."
    assert [len(answers(sentence, max_cards=most)[0]) for most in (1, 2, 3)] == [1, 2, 3]


def test_a_chapter_gives_notes_for_its_facts_with_title_and_context(col):
    api.add_text(col, CHAPTER, deck="D", pattern="facts")
    first, second = generated(col)
    assert first["Title"] == second["Title"] == "The heart"
    assert "mitral" not in first["Context"]
    assert "The mitral valve has two cusps." in second["Context"]


def test_a_corrected_sentence_keeps_its_cards(col):
    api.add_text(col, "Oxygen was nmaed in 1777 by Antoine Lavoisier.", deck="D", pattern="facts")
    (note,) = generated(col)
    edit_source(col, note.id, "Oxygen was named in 1777 by Antoine Lavoisier.")
    (after,) = generated(col)
    assert after["Text"] == note["Text"].replace("nmaed", "named")
    assert (after.id, after.card_ids()) == (note.id, note.card_ids())


def test_a_markdown_block_can_ask_its_facts(col, tmp_path):
    path = tmp_path / "n.md"
    path.write_text("## Rome #anki-preset/facts\n\nJulius Caesar was killed in 44 BC.\n", "utf-8")
    api.sync_markdown(col, path)
    assert "::44 BC}}" in generated(col)[0]["Text"]
