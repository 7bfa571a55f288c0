import re

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from cloze_addon.sources.markdown.blocks import CardTag, parse_document


def bodies(text):
    return [(block.title, block.body) for block in parse_document(text).blocks]


def test_a_body_runs_to_a_heading_as_high_or_to_a_tagged_one():
    text = (
        "intro\n## A #anki-cloze\na\n### Detail\nmore\n#### B #anki-basic\nb\n### Other\nno\n"
        "# C #anki-ladder\n\nc\n\n# End\nno"
    )
    assert bodies(text) == [("A", "a\n### Detail\nmore"), ("B", "b"), ("C", "c")]


def test_underlined_headings_count_but_a_rule_below_a_paragraph_does_not():
    text = "A #anki-cloze\n===\none\ntwo\n---\nthree\n\nNext\n====\nno"
    assert bodies(text) == [("A", "one\ntwo\n---\nthree")]


@pytest.mark.parametrize(
    "hidden",
    [
        "```sh\n# B #anki-basic\n<!--ID: 5-->\n```",
        "````\n```\n# B #anki-basic\n````",
        "~~~\n```\n# comment\n~~~",
        "- ```\n  # comment\n  ```",
        "<!--\n# B #anki-basic\n-->",
        "%%\n# B #anki-basic\n%%",
        "    # indented code",
        "#hashtag",
    ],
)
def test_a_hash_in_code_or_a_comment_is_no_heading(hidden):
    (block,) = parse_document(f"# A #anki-cloze\n{hidden}\nend").blocks
    assert (block.body, block.marker, block.fault) == (f"{hidden}\nend", None, "")


def test_a_headings_other_tags_leave_its_title():
    text = "## Form #12 in C# `#x` #law/tax #Anki-Cloze-All #größe ##\nx"
    (block,) = parse_document(text).blocks
    assert (block.card_tag, block.title) == (CardTag.CLOZE_ALL, "Form #12 in C# `#x`")
    assert block.tags == ("law::tax", "größe")


@pytest.mark.parametrize("heading", ["# A #anki-clozed", "# A `#anki-cloze`", "A #anki-cloze"])
def test_a_near_miss_is_no_card(heading):
    assert bodies(f"{heading}\nx") == []


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("# A #anki-cloze #anki-basic\nx", "Keep one"),
        ("# A #anki-cloze\n\n<!--ID: 1-->\n", "no text"),
        ("# A #anki-cloze\nx\n```\n# B #anki-cloze\ny", "line 3 is never closed"),
    ],
)
def test_a_block_that_cannot_be_synced_says_why(text, fault):
    (block,) = parse_document(text).blocks
    assert fault in block.fault


@pytest.mark.parametrize("body", ["<!--ID: 7-->\nx", "x\n\n<!-- ID: 7 -->\n", "x <!--ID: 7-->"])
def test_a_marker_is_found_and_corrected_wherever_it_stands(body):
    document = parse_document(f"# A #anki-cloze\n{body}")
    (block,) = document.blocks
    assert (block.marker, block.body) == (7, "x")
    assert document.with_markers({block: 88}) == document.text.replace("7", "88")


@pytest.mark.parametrize(
    ("yaml", "deck", "tags"),
    [
        ("deck: Bio::Cells\ntags: [a, b/c]", "Bio::Cells", ("a", "b::c")),
        ('Deck: "A: b # c" # why\ntags:\n  - one\n  - "#two"', "A: b # c", ("one", "two")),
        ("# comment\ndeck: 'Tom''s'\ntags: a, b c # why", "Tom's", ("a", "b", "c")),
        ('tags: ["two words"]\nother:\n  deck: no\n  tags: no', "", ("two_words",)),
        ("deck:\ntags:", "", ()),
        ('{"Deck": "A", "tags": ["b/c", "d e"], "n": 1}', "A", ("b::c", "d_e")),
        ("date: {{date}}\ntitle: a: b\ndeck: Law: Tax\ntags: #a #b", "Law: Tax", ("a", "b")),
        ("deck: 1.10\ntags:\n- no\n\n- #b\nx: y", "1.10", ("no", "b")),
        ("tags: [a,\n  b]\nTARGET DECK: A::B", "A::B", ("a", "b")),
    ],
)
def test_front_matter_gives_deck_and_tags(yaml, deck, tags):
    document = parse_document(f"---\n{yaml}\n---\n# A #anki-cloze\nx")
    assert (document.deck, document.tags) == (deck, tags)
    assert document.blocks[0].line == yaml.count("\n") + 4


@pytest.mark.parametrize(
    "lines", ["TARGET DECK\nA::B\nFILE TAGS\nx y/z", "TARGET DECK: A::B\n\nFILE TAGS: x y/z"]
)
def test_the_lines_of_obsidian_to_anki_give_deck_and_tags_and_are_no_text(lines):
    document = parse_document(f"```\nTARGET DECK: No\n```\n# A #anki-cloze\n{{a}}\n\n{lines}\n")
    assert (document.deck, document.tags) == ("A::B", ("x", "y::z"))
    assert document.blocks[0].body == "{a}"


@pytest.mark.parametrize(
    "text",
    [
        "<div>\n# A #anki-cloze\nx",
        "- item\n  # A #anki-cloze\nx",
        "a $$\n# A #anki-cloze\nx\n# B\n$$",
        "#\u3000A #anki-cloze\nx",
        "- ```\n  never closed\n\n# A #anki-cloze\nx",
    ],
)
def test_what_stands_above_a_heading_does_not_swallow_it(text):
    (block,) = parse_document(text).blocks
    assert (block.title, block.body, block.fault) == ("A", "x", "")


def test_a_block_has_the_definitions_that_it_uses_from_anywhere_in_the_file():
    text = "# A #anki-basic\na[^1] [b][Site]\n# End\n[^1]: One\n  two\n[^2]: No\n\n[site]: //x.org"
    assert parse_document(text).blocks[0].definitions == "[^1]: One\n  two\n\n[site]: //x.org"


def test_a_rule_at_the_top_is_no_front_matter():
    assert bodies("---\n# A #anki-cloze\nNote: {x}\n---\n") == [("A", "Note: {x}\n---")]


LINES = st.sampled_from(
    [
        *(f"{'#' * level} T #{kind}" for level, kind in enumerate(CardTag, 1)),
        *("# Plain", "### Plain", "U #anki-cloze", "===", "---", "deck: D", "", " ", "{a} b"),
        *("```", "~~~", "  ```", "> ```", "<!--", "-->", "%%", "<!--ID: 1-->", "x <!--ID: 2-->"),
    ]
) | st.text("#`~-=<!>%: \ta\u2028\x0c", max_size=8)
DOCUMENTS = st.lists(st.tuples(LINES, st.sampled_from(["\n", "\r\n", "\r"]))).map(
    lambda lines: "".join(map("".join, lines))
)


def marked(text):
    document = parse_document(text)
    ids = {block: 900 + n for n, block in enumerate(document.blocks) if not block.fault}
    return ids, document.with_markers(ids)


@given(DOCUMENTS)
@example("<!--\n# T #anki-cloze\nx")
def test_markers_are_read_back_and_change_no_block(text):
    ids, after = marked(text)
    assert bodies(after) == bodies(text)
    assert [b.marker for b in parse_document(after).blocks if not b.fault] == list(ids.values())
    assert marked(after)[1] == after


@given(DOCUMENTS.filter(lambda text: "ID" not in text))
def test_markers_are_all_that_is_added(text):
    assert re.sub(r"<!--ID: \d+-->(\r\n|\r|\n)", "", marked(text)[1]) == text


@given(DOCUMENTS)
def test_line_ends_make_no_difference(text):
    assert bodies(text) == bodies(re.sub(r"\r\n?", "\n", text))


@pytest.mark.parametrize(
    "yaml", ["deck: >-\n  Bio", "deck:Bio", "author's note: x\ndeck: Bio", '$id: 1\n"deck": Bio']
)
def test_the_deck_is_found_in_front_matter_of_any_style(yaml):
    assert parse_document(f"---\n{yaml}\n---\n").deck == "Bio"


@pytest.mark.parametrize("first", ["x %% opens\n%% closes", "100%%"])
def test_a_comment_that_opens_in_mid_line_hides_no_later_block(first):
    text = f"# A #anki-cloze\n{first}\n# B #anki-cloze\ny %%\nz %%"
    assert [title for title, _ in bodies(text)] == ["A", "B"]
