import pytest

from cloze_addon.core.cloze.units import split_units
from cloze_addon.core.options import Options
from cloze_addon.core.patterns.table import pattern_of


@pytest.mark.parametrize(
    ("source", "options", "units"),
    [
        ("a b\r\n\r\n c d \re", {}, ["a b", "c d", "e"]),
        ("a b\nc d", {"split": "none"}, ["a b\nc d"]),
        ("a<br>b", {"html": True}, ["a<br>b"]),
        ("\\[a\nb\\] c\nd", {}, ["\\[a\nb\\] c", "d"]),
        ("Dr. Lee paid 3.5. He left!", {"split": "sentences"}, ["Dr. Lee paid 3.5.", "He left!"]),
        ("你好。再见！", {"split": "sentences"}, ["你好。", "再见！"]),
        (
            "Title\nA wrapped\nline. End",
            {"split": "sentences"},
            ["Title", "A wrapped line.", "End"],
        ),
        ("One. [sound:a.mp3] Two.", {"split": "sentences"}, ["One. [sound:a.mp3]", "Two."]),
        ("{A b. C d.} E f.", {"split": "sentences", "pattern": "marked"}, ["{A b. C d.} E f."]),
        (
            "<p><b>One two. Three</b> four.</p><ul><li>Five <img src=a></li></ul>",
            {"split": "sentences", "html": True},
            ["<b>One two.</b>", "<b>Three</b> four.", "Five <img src=a>"],
        ),
        (
            '<table><tr><td dir="rtl">One. Two.</td></tr></table>',
            {"split": "sentences", "html": True},
            ['<div dir="rtl">One.</div>', '<div dir="rtl">Two.</div>'],
        ),
        ("<i>a<br>b</i>\nc", {"split": "lines", "html": True}, ["<i>a</i>", "<i>b</i>\nc"]),
    ],
)
def test_units(source, options, units):
    chosen = Options(**options)
    assert [unit.text for unit in pattern_of(chosen).units(source, chosen)] == units


def test_units_and_their_leads_give_the_text_back():
    text = "One line.\n\n  Two lines. Three."
    units = split_units(text, Options(split="sentences"))
    assert "".join(unit.lead + unit.text for unit in units) == text
