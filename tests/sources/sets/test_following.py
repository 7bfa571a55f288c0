"""A set that follows a search."""

import pytest

from cloze_addon import api
from cloze_addon.sources.sets.changing import plan_rename
from cloze_addon.sources.sets.following import plan_follow
from cloze_addon.sources.updating import plan_update
from tests.anki_tools import run
from tests.exercises.decks import add_exercises, add_words
from tests.studying import (
    add_note,
    answer_of,
    cards_by_answer,
    edit,
    generated,
    snapshot,
    study,
    texts,
)
from tests.sync.test_two_devices import Devices, server  # noqa: F401 (a fixture)

DECK = "deck:Sources"


def words(col, numbers):
    return [add_note(col, f"Say {{word{n}}} now", f"Cue {n}", tags=[f"t{n}"]) for n in numbers]


def add(col, sources, **arguments):
    arguments = {"deck": "Cloze", "pattern": "marked", "follow": DECK} | arguments
    api.add_from_notes(col, sources, field="Front", **arguments)
    return api.card_sets(col)[-1]


def delete_cards_of(col, numbers):
    cards = cards_by_answer(col)
    col.remove_notes([cards[f"word{n}"].nid for n in numbers])


def test_new_source_notes_get_cards_with_the_same_settings(col):
    settings = {"prompt_field": "Back", "hint": "length", "tags": ["mine"], "copy_tags": True}
    card_set = add(col, words(col, range(3)), mode="all", **settings)
    words(col, [3])
    before = snapshot(col, with_times=False)

    assert api.sync(col).created == 1

    first, *_, new = generated(col)
    assert new["Text"] == first["Text"].replace("word0", "word3")
    assert (new["Prompt"], new["clozeMode"], new.tags) == ("Cue 3", "all", ["mine", "t3"])
    assert new.cards()[0].did == first.cards()[0].did
    assert [(s.id, len(s.note_ids), s.follows) for s in api.card_sets(col)] == [
        (card_set.id, 4, DECK)
    ]
    col.undo()
    assert snapshot(col, with_times=False) == before


def test_an_idle_update_writes_nothing(col):
    add(col, words(col, range(3)))
    before = snapshot(col)
    assert api.sync(col) == api.Report(unchanged=3)
    assert snapshot(col) == before


def test_a_set_that_follows_nothing_gets_nothing(col):
    add(col, words(col, range(3)), follow=None)
    words(col, [3])
    assert api.sync(col).created == 0


@pytest.mark.parametrize(
    "deleted", [[0], [99], range(60), range(1, 100), range(0, 100, 2)], ids=str
)
def test_what_was_deleted_stays_deleted(col, deleted):
    sources = words(col, range(100))
    add(col, sources)
    delete_cards_of(col, deleted)
    edit(col, sources[deleted[0]], Back="Edited since")
    words(col, [100])

    assert api.sync(col).created == 1
    delete_cards_of(col, [100])
    assert api.sync(col).created == 0


def test_an_old_note_that_comes_to_match_gets_its_cards(col):
    old, *sources = words(col, range(5))
    col.tags.bulk_add(sources, "wanted")
    add(col, sources, follow="tag:wanted")
    delete_cards_of(col, [2])

    col.tags.bulk_add([old], "wanted")

    assert api.sync(col).created == 1
    assert "word0" in cards_by_answer(col)


def test_a_note_that_gave_no_card_is_tried_again_but_not_reported_again(col):
    blank = add_note(col, "No blank yet")
    add(col, [blank, *words(col, [0])])
    assert api.sync(col) == api.Report(unchanged=1)

    edit(col, blank, Front="A {blank} now")

    assert api.sync(col).created == 1


def test_a_search_that_finds_our_own_notes_makes_nothing_of_them(col):
    add(col, words(col, [0]), follow="deck:*")
    assert api.sync(col) == api.Report(unchanged=1)


def test_two_sets_that_follow_one_search_make_no_note_twice(col):
    sources = [add_note(col, "one two three four")]
    add(col, sources, pattern="ladder", max_size=1)
    add(col, sources, pattern="ladder", max_size=2)
    add_note(col, "five six seven eight")

    api.sync(col)

    assert len(texts(col)) == len(set(texts(col))) == 2 * len(api.generate("a b c d"))
    assert not api.sync(col).created


def test_updating_one_set_leaves_the_others(col):
    first = add(col, words(col, [0]), follow="tag:t0 or tag:t2")
    add(col, words(col, [1]), follow="tag:t1 or tag:t3")
    words(col, [2, 3])

    run(col, plan_update, set_id=first.id)

    assert sorted(cards_by_answer(col)) == ["word0", "word1", "word2"]


def test_following_can_start_later_and_stop(col):
    card_set = add(col, words(col, range(9)), follow=None)
    delete_cards_of(col, [4])
    words(col, [9])

    run(col, plan_follow, set_id=card_set.id, search=DECK)
    assert api.sync(col).created == 1
    run(col, plan_follow, set_id=card_set.id, search="")
    words(col, [10])

    assert api.sync(col).created == 0


def test_adding_the_same_notes_again_can_start_following(col):
    sources = words(col, range(2))
    add(col, sources, follow=None)
    assert add(col, sources).follows == DECK


def test_a_removed_set_does_not_grow_back_from_what_was_kept(col):
    card_set = add(col, words(col, range(40)))
    study(col, cards_by_answer(col)["word7"])

    api.remove_set(col, card_set.id)
    words(col, [40])

    assert (api.sync(col).created, list(cards_by_answer(col))) == (0, ["word7"])


def test_a_bad_search_is_refused_and_one_that_finds_nothing_is_pointed_out(col):
    sources = words(col, [0])
    with pytest.raises(api.ClozeError, match="search to follow"):
        add(col, sources, follow="(deck:x")
    add(col, sources)

    col.set_deck(col.get_note(sources[0]).card_ids(), col.decks.id("Elsewhere"))
    assert ["finds no note" in notice.reason for notice in api.sync(col).warnings] == [True]


def test_new_words_are_picked_from_new_source_notes_but_none_twice(col):
    sources = [add_note(col, "The ferry leaves the harbour")]
    add(col, sources, pattern="unknown", language="en", known=["the", "leave", "see", "i"])
    before = set(cards_by_answer(col))
    add_note(col, "The harbour lighthouse")

    api.sync(col)

    new = [answer_of(card) for note in generated(col)[len(before) :] for card in note.cards()]
    assert "lighthouse" in new
    assert "harbour" in before - set(new)


def test_exercises_follow_too(col):
    ids = add_words(col)
    last, *first = ids.values()
    add_exercises(col, first)
    (card_set,) = api.card_sets(col)
    run(col, plan_follow, set_id=card_set.id, search=f"nid:{last}")

    report = api.sync(col)

    (grown,) = api.card_sets(col)
    assert report.created == len(grown.note_ids) - len(card_set.note_ids) > 0
    assert not api.sync(col).created


def test_a_rename_on_one_device_and_an_update_on_both_leave_one_set(server, tmp_path):  # noqa: F811
    endpoint, users = server
    devices = Devices(tmp_path, endpoint, next(users))
    card_set = add(devices.a, words(devices.a, range(8)))
    words(devices.a, [8])
    devices.sync()

    run(devices.a, plan_rename, set_id=card_set.id, name="Words")
    for col in (devices.a, devices.b):
        api.sync(col)
    devices.sync()
    api.sync(devices.b)
    devices.sync()

    for col in (devices.a, devices.b):
        (merged,) = api.card_sets(col)
        assert (merged.name, merged.follows, len(merged.note_ids)) == ("Words", DECK, 9)
        col.close()
