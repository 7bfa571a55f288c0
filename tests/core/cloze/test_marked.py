import pytest
from hypothesis import HealthCheck, example, given, reject, settings
from hypothesis import strategies as st

from cloze_addon import api
from cloze_addon.core.cloze.marked import render_marked
from cloze_addon.core.errors import NestedBlankError
from cloze_addon.core.options import Options


def marked(text, mode="sequential", **options):
    return api.generate(text, pattern="marked", mode=mode, **options)


@pytest.mark.parametrize(
    ("text", "cloze"),
    [
        ("{{c1::Oslo}} is in {Norway}", "{{c1::Oslo}} is in {{c2::Norway}}"),
        ("{c2:oak} {elm} {ash}", "{{c2::oak}} {{c1::elm}} {{c3::ash}}"),
        ("{oak::tree}", "{{c1::oak::tree}}"),
        (r"{\(v_{max}\)} halves at \(K_{m}\)", r"{{c1::\(v_{max}\)}} halves at \(K_{m}\)"),
        ("$x^{2}$ is {even}", "$x^{2}$ is {{c1::even}}"),
        ("`while (busy) {` starts a {loop}", "`while (busy) {` starts a {{c1::loop}}"),
        ("`a == b` and ==oak==", "`a == b` and {{c1::oak}}"),
        ("{10:30 train}", "{{c1::10:30 train}}"),
        (r"\{oak\} {elm}", "{oak} {{c1::elm}}"),
        ("{`a::b`} { {c}", "{{c1::`a:<wbr>:b`}} { {{c2::c}}"),
        ("{{c1::a {{c2::b::x}} {c}}} {d}", "{{c1::a {{c2::b::x}} {c}}} {{c3::d}}"),
        ("{big {{c1::dog::pet}}} now", "{{c2::big {{c1::dog::pet}}}} now"),
        ("{図書館}[としょかん]へ {a}[1]", "{{c1::図書館[としょかん]}}へ {{c2::a}}[1]"),
        ("{{c1,2::both}} {x}", "{{c1::{{c2::both}}}} {{c3::x}}"),
        (r"{a \{\{c3::hint}", "{{c1::a {<wbr>{c3::hint}}"),
        ("{{c,1::open {x}", "{<wbr>{c,1::open {{c1::x}}"),
        ("{{c,2::a}} {x}", "{{c2::a}} {{c1::x}}"),
        ("{{c1::open {x}", "{<wbr>{c1::open {{c1::x}}"),
    ],
)
def test_marked_blanks(text, cloze):
    assert marked(text) == [cloze]


@pytest.mark.parametrize("text", ["a == b and c == d", r"\{oak\}", "{}", "{ }", "{{Front}}"])
def test_what_is_no_blank(text):
    assert marked(text) == []


def test_mode_all_keeps_fixed_numbers():
    assert marked("{c2:oak} {elm} {ash}", "all") == ["{{c2::oak}} {{c1::elm}} {{c1::ash}}"]


def test_highlights_can_be_turned_off():
    assert marked("==a== {b}", convert_highlights=False) == ["==a== {{c1::b}}"]


def test_fenced_code_is_untouched_also_when_the_text_is_split_by_line():
    assert marked("```\nif (a) {b}\n```\n{c}") == ["{{c1::c}}"]
    assert marked("~~~\n{b}\n~~~\n{c}", split="none") == ["~~~<br>{b}<br>~~~<br>{{c1::c}}"]


def test_marks_in_html():
    assert marked("<code>{a}</code> <b>{b</b> c} <p>{d</p>e}", html=True) == [
        "<code>{a}</code> <b></b>{{c1::<b>b</b> c}} <p>{d</p>e}"
    ]


def test_a_marked_word_takes_its_ruby_along():
    assert marked("<ruby>{水}<rt>みず</rt></ruby>を", html=True) == [
        "<ruby></ruby>{{c1::<ruby>水<rt>みず</rt></ruby>}}を"
    ]


def test_a_numbered_blank_inside_another_is_refused():
    with pytest.raises(api.ClozeError, match="as Anki does"):
        marked("{c1:big {c2:dog} here}")


def test_the_deepest_nesting_allowed_makes_all_its_cards(col):
    text = "{" + "".join(f"a {{{{c{n}::" for n in range(1, 9)) + "b" + "}}" * 8 + " c}"
    api.add_text(col, text, deck="A", pattern="marked")
    assert col.card_count() == 9


def test_a_hint_of_the_author_wins():
    assert marked("{oak::tree} {elm}", hint="first-letters") == [
        "{{c1::oak::tree}} {{c2::elm::e…}}"
    ]


PIECES = [
    *("{", "}", "{", "}", "{{", "}}", "==", "a", "b ", "::", ":", "{c2:", "{{c3::", "{{c0::", "c1"),
    *("`", "```\n", "\n", "$", r"\(", r"\)", "\\", "<b>", "</b>", "<p>", "&#123;", "{x}", "==y=="),
]


@settings(suppress_health_check=list(HealthCheck))
@given(
    st.lists(st.sampled_from(PIECES), max_size=16).map("".join),
    st.sampled_from(["all", "sequential"]),
    st.booleans(),
)
@example("{=={{c0::}}}{x}", "all", False)
def test_the_numbers_are_those_that_anki_finds(col, text, mode, html):
    options = Options(mode=mode, html=html)
    note = col.new_note(col.models.by_name("Cloze"))
    try:
        note["Text"] = render_marked(text, options).html
    except NestedBlankError:
        reject()
    assert render_marked(text, options).numbers == set(note.cloze_numbers_in_fields())
