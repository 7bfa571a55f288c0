"""A set's record lies outside its notes, and outlasts whatever is done to them."""

import json
from contextlib import closing

import pytest
from anki.collection import Collection

from cloze_addon import api
from cloze_addon.language import named
from cloze_addon.sources.known.settings import load_settings, plan_known_words
from cloze_addon.sources.sets.changing import plan_rename
from cloze_addon.sources.sets.following import plan_follow, search_to_follow
from cloze_addon.sources.sets.searching import search_for_set, widened
from cloze_addon.sources.updating import plan_update
from tests.anki_tools import edit_source, export, find_and_replace, import_package, run
from tests.studying import (
    add_note,
    add_with_source,
    cards_by_answer,
    edit,
    generated,
    snapshot,
    study_all,
    texts,
)
from tests.sync.test_two_devices import Devices, server  # noqa: F401 (a fixture)

DECK = "deck:Sources"
ENGLISH = named("en")


def follow(col, sources, search=DECK, **options):
    api.add_from_notes(col, sources, field="Front", deck="Cloze", follow=search, **options)
    return next(each for each in api.card_sets(col) if each.follows)


def sets(col):
    return [(each.name, each.follows) for each in api.card_sets(col)]


@pytest.fixture
def devices(server, tmp_path):  # noqa: F811
    pair = Devices(tmp_path, server[0], next(server[1]))
    yield pair
    pair.a.close()
    pair.b.close()


@pytest.mark.parametrize("way", ["browser", "edit source"])
def test_a_set_follows_after_any_update_of_its_notes(col, way):
    source = add_note(col, "Alpha beta gamma delta")
    run(col, plan_rename, set_id=follow(col, [source], max_size=1).id, name="Greek")
    if way == "browser":
        edit(col, source, Front="beta gamma delta")
        run(col, plan_update, note_ids=[source])
    else:
        edit_source(col, generated(col)[0].id, "beta gamma delta")
    assert sets(col) == [("Greek", DECK)]


def test_a_set_outlives_all_its_notes_until_it_is_removed(col):
    card_set = follow(col, [add_note(col, "one two")], hint="length")
    col.remove_notes(card_set.note_ids)
    add_note(col, "three four")
    api.sync(col)
    assert texts(col) == ["{{c1::three::•••••}} four", "three {{c1::four::••••}}"]
    col.remove_notes([note.id for note in generated(col)])
    api.remove_set(col, card_set.id)
    assert sets(col) == []


@pytest.mark.parametrize("name", ["current", "filtered", "_*", "a\u3000b", 'a "b" (c)'])
def test_a_deck_of_any_name_is_followed_also_after_a_rename(col, name):
    first, other = add_note(col, "one two"), add_note(col, "not this")
    col.set_deck(col.get_note(other).card_ids(), col.decks.id("Other"))
    col.decks.rename(col.decks.by_name("Sources"), name)
    api.add_from_notes(col, [first], field="Front", deck="Cloze")
    (card_set,) = api.card_sets(col)
    run(col, plan_follow, set_id=card_set.id, search=search_to_follow(col, card_set))
    found = col.find_notes(widened(col, search_for_set(card_set.name)))
    assert sorted(found) == list(card_set.note_ids)
    for text, deck in (("three four", name), ("five six", "Renamed")):
        col.decks.rename(col.decks.get(col.get_note(first).cards()[0].did), deck)
        col.set_deck(col.get_note(add_note(col, text)).card_ids(), col.decks.id(deck))
        assert api.sync(col).created == 2
    assert api.card_sets(col)[0].follows == "deck:Renamed"


def test_a_renamed_field_is_still_followed(col):
    follow(col, [add_note(col, "one two")])
    model = col.models.by_name("Basic")
    col.models.rename_field(model, model["flds"][0], "Sentence")
    col.models.update_dict(model)
    add_note(col, "three four")
    assert api.sync(col).created == 2


def test_a_shared_deck_holds_no_search_and_makes_nothing_from_other_notes(col, tmp_path):
    follow(col, [add_note(col, "one two")])
    with closing(Collection(str(tmp_path / "theirs.anki2"))) as theirs:
        add_note(theirs, "my private note")
        import_package(theirs, export(col, tmp_path / "deck.apkg"))
        assert "Sources" not in repr([theirs.models.all(), texts(theirs)])
        assert (api.sync(theirs).created, sets(theirs)[0][1]) == (0, "")


def test_a_change_holds_for_later_sources_and_is_done_once(col):
    card_set = follow(col, [add_note(col, "The old ferry leaves the harbour early")])
    study_all(col)
    assert api.change_set(col, card_set.id, max_cards=1).conflicts
    before = snapshot(col)
    api.change_set(col, card_set.id, max_cards=1)
    assert snapshot(col) == before
    add_note(col, "The grey gulls follow the fishing boat")
    assert api.sync(col).created == 1


def test_only_the_set_that_was_told_to_follows(col):
    sources = [add_note(col, f"We saw the ferry {n} times", "ferry") for n in range(4)]
    api.add_from_notes(col, sources[:2], field="Front", deck="Cloze")
    for _ in range(2):
        follow(col, sources, target_field="Back", hint="length")
    assert [each.follows for each in api.card_sets(col)] == ["", DECK]


@pytest.mark.parametrize("mark", ["tag", "flag"])
def test_a_note_that_was_tagged_or_flagged_does_not_go_unasked(col, mark):
    card_set = follow(col, [add_note(col, "one two three four")])
    note = generated(col)[-1]
    if mark == "tag":
        col.tags.bulk_add([note.id], "mine")
    else:
        col.set_user_flag_for_cards(2, note.card_ids())
    (conflict,) = api.change_set(col, card_set.id, max_size=1).conflicts
    assert conflict.note_id == note.id


def test_merging_studied_cards_says_how_many_go(col):
    api.add_text(col, "{a} and {b} and {c}", deck="D", pattern="marked")
    study_all(col)
    report = api.change_set(col, api.card_sets(col)[0].id, mode="all")
    assert (col.card_count(), len(report.warnings)) == (1, 1)
    assert "2 studied cards go" in report.warnings[0].reason


def test_a_line_inserted_among_deleted_ones_gets_its_card(col):
    lines = [f"This is line number {n}" for n in range(30)]
    source = add_with_source(col, "<br>".join(lines), pattern="recite", title="T")
    col.remove_notes([note.id for note in generated(col)[4:26]])
    edit(col, source, Front="<br>".join([*lines[:15], "A wholly new verse", *lines[15:]]))
    assert api.sync(col).created == 1
    assert "A wholly new verse" in cards_by_answer(col)


def test_new_words_that_were_corrected_in_place_are_not_added_again(col):
    text = "The ferry leaves the harbor\nA gull follows the trawler\nThe lighthouse keeper waves"
    options = {"deck": "D", "max_words": 3, "language": "en", "known": ["the", "a"]}
    api.add_text(col, text, **options)
    word = next(iter(cards_by_answer(col)))
    find_and_replace(col, word, "anchor")
    assert api.add_text(col, text.replace(word, "anchor"), **options).created == 0


def test_an_edit_on_a_phone_survives_the_cards_of_a_new_source(devices):
    follow(devices.a, [add_note(devices.a, "one two")])
    devices.sync()
    devices.later()
    for note in generated(devices.b):
        edit(devices.b, note.id, Back_Extra="mine")
    devices.later()
    add_note(devices.a, "three four")
    api.sync(devices.a)
    devices.sync()
    assert [note["Back Extra"] for note in generated(devices.a)] == ["mine", "mine", "", ""]


def test_sets_from_two_computers_both_last_even_if_a_phone_was_newer(devices):
    sources = [add_note(devices.a, text, tags=[text[:3]]) for text in ("one two", "six ten")]
    devices.sync()
    follow(devices.a, sources[:1], "tag:one")
    devices.outwait_ids()
    follow(devices.b, sources[1:], "tag:six")
    devices.later()
    devices.b.set_config("touched", True)
    devices.sync()
    for col in (devices.a, devices.b):
        assert sorted(search for _, search in sets(col)) == ["tag:one", "tag:six"]


def test_a_review_that_has_not_synced_never_counts_for_another_answer(devices):
    source = add_with_source(devices.a, "we take ten pills at noon")
    devices.sync()
    study_all(devices.b)
    reviewed = {card.id: answer for answer, card in cards_by_answer(devices.b).items()}
    devices.later()
    edit(devices.a, source, Front="today we take two big pills at noon")
    api.sync(devices.a)
    devices.sync()
    studied = {c.id: answer for answer, c in cards_by_answer(devices.a).items() if c.reps}
    assert studied
    assert studied.items() <= reviewed.items()


def test_known_words_reach_the_other_computer_also_from_an_old_file(devices, tmp_path):
    folder = tmp_path / "multi-word-cloze-known-words"
    folder.mkdir()
    (folder / "en.json").write_text(json.dumps({"words": ["ferry"]}))
    run(devices.a, plan_known_words, language=ENGLISH, commonest=3000)
    (folder / "en.json").unlink()
    devices.sync()
    settings = load_settings(devices.b, ENGLISH)
    assert (settings.commonest, settings.words) == (3000, {"ferry"})
