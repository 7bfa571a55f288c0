from cloze_addon.core.plurals import counted, plural


def test_only_one_is_singular():
    assert [counted(n, "card") for n in (0, 1, 1200)] == ["0 cards", "1 card", "1,200 cards"]
    assert counted(2, "entry", "entries") == "2 entries"


def test_a_whole_sentence_can_follow_its_number():
    forms = "{n} note is new.", "{n} notes are new."
    assert [plural(n, *forms) for n in (1, 3)] == ["1 note is new.", "3 notes are new."]
