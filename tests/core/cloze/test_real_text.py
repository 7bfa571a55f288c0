"""The back reads and looks like its source, and the front gives nothing away."""

from html import escape

import pytest
from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st

from cloze_addon import api
from cloze_addon.core.text.canonical import canonical
from cloze_addon.core.text.html_tokens import Kind, tokenize
from cloze_addon.store.reading import read_generated
from tests.studying import cards_by_answer, face, generated
from tools.judge_cards import faults

ONE_COLLECTION = settings(suppress_health_check=list(HealthCheck))


def cards(col, text, *, html=True, **options):
    api.add_text(col, text, deck="Text", html=html, **options)
    source = text if html else escape(text)
    assert [fault for note in generated(col) for fault in faults(note, source)] == []
    return cards_by_answer(col)


def front(card):
    return face(card.render_output().question_text).select_one(".text")


def back(card):
    return face(card.render_output().answer_text).select_one(".text")


def test_a_tag_inside_a_word_does_not_part_it(col):
    made = cards(col, "<b>Hyper</b>kalaemia widens QRS", max_size=1)
    assert list(made) == ["Hyperkalaemia", "widens", "QRS"]
    assert back(made["Hyperkalaemia"]).b.get_text() == "Hyper"


def test_a_tag_across_chunks_balances(col):
    made = cards(col, "The <i>left main</i> artery", min_size=2)
    assert list(made) == ["The left", "main artery"]
    assert "".join(i.get_text() for i in back(made["The left"]).select("i")) == "left main"


def test_no_chunk_crosses_a_cell(col):
    made = cards(col, "<table><tr><td>ulnar</td><td>claw hand</td></tr></table>")
    assert list(made) == ["ulnar", "claw", "hand", "claw hand"]
    assert {len(side(c).select("td")) for c in made.values() for side in (front, back)} == {2}


def test_unclosed_list_items_are_tiled_each_on_its_own(col):
    assert list(cards(col, "<ul><li>a b c<li>d e</ul>", min_size=2)) == ["a b", "d e", "a b c"]


def test_a_formula_is_one_word(col):
    formula = r"\(\frac{p}{q^{3}}\)"
    made = cards(col, f"Rate is {formula} here", max_size=1)
    assert list(made) == ["Rate", "is", formula, "here"]
    assert front(made[formula]).get_text() == "Rate is [...] here"
    assert formula in made[formula].answer()


@pytest.mark.parametrize("formula", [r"\[a + b\]", "[$]a + b[/$]", "[latex]a b[/latex]", "$$a b$$"])
def test_every_notation_of_maths_is_one_word(formula):
    assert api.split_words(f"so {formula} holds") == ["so", formula, "holds"]


@pytest.mark.parametrize("word", ["geo::Point", "a}}b", "f{x}", "image-occlusion:x", "a{{c1::b"])
def test_cloze_syntax_stays_text(col, word):
    made = cards(col, f"Call {word} first", html=False, max_size=1)
    assert front(made[word]).get_text() == "Call [...] first"
    assert "&#" not in made[word].note()["Text"]  # the editor would decode it


def test_entities_that_spell_cloze_syntax_are_guarded(col):
    assert "geo::Point" in cards(col, "Call geo&#58;&#58;Point first")
    assert "&#58;" not in generated(col)[1]["Text"]


@pytest.mark.parametrize(
    "source",
    [
        "図書館[としょかん]へ 行[い]く",
        "<ruby>図書館<rt>としょかん</rt></ruby>へ<ruby>行<rp>(</rp><rt>い</rt><rp>)</rp></ruby>く",
    ],
)
def test_a_reading_is_hidden_with_its_word_and_is_ruby_when_shown(col, source):
    first, _ = cards(col, source).values()
    assert [rt.get_text() for rt in front(first).select("rt")] == ["い"]
    assert [rt.get_text() for rt in back(first).select("rt")] == ["としょかん", "い"]


def test_one_ruby_element_can_hold_several_words(col):
    first, _ = cards(col, "<ruby>我<rt>wǒ</rt>喜欢<rt>xǐhuan</rt></ruby>").values()
    assert "".join(front(first).find_all(string=True)) == "[...]喜欢xǐhuan"


def test_brackets_that_are_no_reading_stay_brackets(col):
    made = cards(col, r"a[i] 中国[1] 漢字[かんじ] \[x\]", max_size=1)
    assert [rt.get_text() for rt in back(made["a[i]"]).select("rt")] == ["かんじ"]


def test_sound_plays_on_the_back_only(col):
    made = cards(col, "Bonne&nbsp;nuit [sound:bonne nuit.mp3]")
    assert list(made) == ["Bonne", "nuit"]
    assert [tag.filename for tag in made["nuit"].answer_av_tags()] == ["bonne nuit.mp3"]


def test_plain_text_shows_as_typed(col):
    text = "See Form #12 if a < b & c <b>&amp;</b>"
    assert {back(card).get_text() for card in cards(col, text, html=False).values()} == {text}


def test_a_link_is_hidden_with_its_word(col):
    made = cards(col, 'Visit <a href="wiki/Paris::x" title="Paris">Paris</a> soon', max_size=1)
    assert not front(made["Paris"]).select("a")


def test_clozes_in_a_source_are_read_as_their_text(col):
    made = cards(col, "{{c3::Oslo {{c1::is::verb}}::city}} cold", max_size=1)
    assert list(made) == ["Oslo", "is", "cold"]


def test_comments_and_styles_hold_no_words():
    source = "a <!-- b {{c4::x}} --><style>p{c:d}</style><svg><text>e</text></svg> f"
    assert api.split_words(source, html=True) == ["a", "f"]


@pytest.mark.parametrize(
    "flood", ["<a ", "<b>", "<!--", "{", "{{c1::", r"\(", "[", "$", "`", "&", "-"]
)
@pytest.mark.parametrize("pattern", ["ladder", "marked"])
def test_floods_of_unclosed_markup_are_read(flood, pattern):
    """The benchmark shows that it takes linear time."""
    try:
        notes = api.generate("{one} two " + flood * 20_000, html=True, pattern=pattern, max_size=1)
    except api.ClozeError as error:
        notes = [str(error)]
    assert "one" in notes[0]


PLAIN = st.lists(
    st.sampled_from(
        [
            *"ab1 <>&:{}*\"'.,-\t",
            " ",
            "::",
            "}}",
            "{{",
            "é",
            "e\u0301",
            "שלום",
            "😀",
            "中文",
            "&lt;",
        ]
    ),
    max_size=14,
).map("".join)
LEAVES = st.sampled_from(
    [
        *("one", "two", " ", " ", ", ", "&nbsp;", "&amp;", "::", "}", "<br>", "<img src=a.png>"),
        *(
            r"\(x^{a^{b}}\)",
            " 漢字[かんじ]",
            "<ruby>水<rt>みず</rt></ruby>",
            "[sound:a b.mp3]",
            "مرحبا",
        ),
    ]
)
INLINE = st.recursive(
    LEAVES,
    lambda inner: st.builds(
        lambda tag, parts: f"<{tag}>{''.join(parts)}</{tag.split()[0]}>",
        st.sampled_from(["b", "i", "u", "span style='color:red'", "span title=x"]),
        st.lists(inner, max_size=3),
    ),
    max_leaves=5,
)
BLOCK = st.builds(
    lambda frame, parts: frame.replace("*", "".join(parts)),
    st.sampled_from(["*", "*", "<div>*</div>", "<ul><li>*</li></ul>", "<table><td>*</td></table>"]),
    st.lists(INLINE, max_size=3),
)
SOUP = st.lists(
    st.sampled_from(
        [
            *("<b>", "</b>", "<i>", "</i>", "<p>", "</p>", "<td>", "<li>", "</div>", "<ruby>"),
            *("<rt>", "</rt>", "</ruby>", "<", ">", "<![", "<!--", "-->", "<a href='", "&#", "&"),
            *("<script>", "</script>", "<svg>", "</>", "x", " y ", "{{c1::", "}}", r"\(", r"\)"),
            *("[", "]", "字", "か", "\n", "\x00", "\x1f", "\ud800", "[sound:"),
        ]
    ),
    max_size=14,
).map("".join)


def judge_if_it_has_words(col, text, html):
    if api.split_words(text, html=html):
        cards(col, text, html=html, split="none")
        col.undo()


@ONE_COLLECTION
@given(PLAIN)
def test_any_plain_text_keeps_the_promise(col, text):
    judge_if_it_has_words(col, text, html=False)


@ONE_COLLECTION
@given(st.lists(BLOCK, max_size=3).map("".join))
def test_any_field_keeps_the_promise(col, html):
    judge_if_it_has_words(col, html, html=True)


@given(SOUP)
def test_tags_balance_whatever_the_input(html):
    depth = []
    for token in tokenize(html):
        if token.kind is Kind.OPEN:
            depth.append(token.name)
        elif token.kind is Kind.CLOSE:
            assert depth.pop() == token.name
    assert not depth


@ONE_COLLECTION
@given(SOUP, st.sampled_from(["none", "lines", "sentences"]))
@example("x\x1f y \x00", "none")
def test_broken_html_gives_whole_notes_that_count_as_unedited(col, html, split):
    try:
        api.add_text(col, html, deck="Text", html=True, split=split)
    except api.ClozeError:
        assert not generated(col)
        return
    try:
        assert not col.get_empty_cards().notes
        assert not any(note.edited_fields() for note in read_generated(col).generated)
    finally:
        col.undo()


@pytest.mark.parametrize(
    ("written", "saved"),
    [
        ("a&#x27;b &gt; c", "a'b > c"),
        ("a\xa0b  c", "a&nbsp;b c<br>"),
        ("e\u0301", "é"),
        ("<B CLASS=x id='y'>a</B><br/>b", '<b id="y" class="x">a</b><br>b'),
        ("<table><tr><td>a</table>", "<table><tbody><tr><td>a</td></tr></tbody></table>"),
        ("<i style='color:red'>a</i>", '<div><i style="color: red;">a</i></div>'),
    ],
)
def test_what_an_editor_respells_is_the_same(written, saved):
    assert canonical(written) == canonical(saved)


@pytest.mark.parametrize("edited", ["a <b>b</b>", "a B", "a<br>b", "a b<img src=x>"])
def test_what_a_person_changes_is_not(edited):
    assert canonical(edited) != canonical("a b")


def test_indentation_counts_in_preformatted_text():
    assert canonical("<pre>a\n  b</pre>") != canonical("<pre>a\nb</pre>")
    assert canonical("<pre>\na\n  b</pre>") == canonical("<pre>a<br>&nbsp; b</pre>")
