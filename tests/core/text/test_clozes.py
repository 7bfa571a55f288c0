from hypothesis import example, given
from hypothesis import strategies as st

from cloze_addon.core.text.clozes import find_clozes, flat_numbers

PIECES = ("{{c1::a}}", "{{c12::b::h}}", "{{c2::", "{{c0::", "{{c1,2::", "}}", "{", "}", "::", " x")


def test_only_flat_clozes_take_the_short_way():
    assert flat_numbers("{{c2::a}} b {{c1::c::hint}}") == [2, 1]
    assert flat_numbers("{{c1::a {{c2::b}}}}") == []
    assert flat_numbers("{{c1::a}} {{c2::b") == []


@given(st.lists(st.sampled_from(PIECES), max_size=6).map("".join))
@example("}} {{c1::a}}}")
def test_the_short_way_agrees_with_the_parser(text):
    if numbers := flat_numbers(text):
        assert [cloze.numbers for cloze in find_clozes(text)] == [(n,) for n in numbers]
