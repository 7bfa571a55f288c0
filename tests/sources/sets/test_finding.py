"""Searches, the ways between notes, and what is offered for a leech."""

from functools import partial

import pytest

from cloze_addon import api
from cloze_addon.sources.sets.changing import plan_rename
from cloze_addon.sources.sets.leeches import remedies
from cloze_addon.sources.sets.relatives import related_notes, source_notes
from cloze_addon.sources.sets.searching import search_for_set, widened
from cloze_addon.sync.executor import carry_out
from cloze_addon.sync.plan import Policy
from tests.studying import add_note, add_with_source, cards_by_answer, generated, history, study_all


def find(col, search):
    return sorted(col.find_notes(widened(col, search)))


@pytest.mark.parametrize(
    ("text", "phrase"),
    [("She gave up smoking", '"gave up smoking"'), ("我喜欢学习中文", "喜欢学习中文")],
)
def test_a_phrase_is_found_across_our_blanks(col, text, phrase):
    api.add_text(col, text, deck="Default", hint="first-letters")
    ours = [note.id for note in generated(col)]
    other = add_note(col, "She gave {{c1::up}} smoking", type_name="Cloze")

    assert find(col, phrase) == find(col, f"deck:Default ({phrase} or nothing)") == ours
    assert find(col, f"-{phrase}") == [other]


@pytest.mark.parametrize("search", ['"deck:a b" word -tag:x', '"re:a b"', "(broken", ""])
def test_other_searches_are_left_as_they_are(col, search):
    api.add_text(col, "She gave up", deck="Default")
    assert widened(col, search) == search


@pytest.mark.parametrize("name", ["Words", 'A "b" (c): d_e \\ *', "-日本語"])
def test_a_set_is_found_by_its_name(col, name):
    for text in ("She gave up", "He went on"):
        api.add_text(col, text, deck="Default")
    named, other = api.card_sets(col)
    carry_out(col, partial(plan_rename, set_id=named.id, name=name), Policy())

    assert find(col, search_for_set(name)) == list(named.note_ids)
    assert (
        find(col, f"-{search_for_set(name)}") == find(col, "cloze-set:he*") == list(other.note_ids)
    )
    assert find(col, "cloze-set:none") == []


def test_the_ways_between_a_source_and_its_cards(col):
    source = add_with_source(col, "Ferries leave early. Gulls follow them.", split="sentences")
    add_with_source(col, "Bring a coat")
    ferries, gulls = (
        sorted(col.find_notes(f"deck:Cloze Text:*{w}*")) for w in ("Ferries", "Gulls")
    )

    assert source_notes(col, ferries[:1]) == [source]
    assert sorted(related_notes(col, ferries[:1])) == ferries
    assert sorted(related_notes(col, [source])) == sorted(ferries + gulls)


def test_a_leech_can_get_smaller_chunks_and_hints_and_keeps_its_history(col):
    api.add_text(col, "one two three four five six seven eight", deck="D", min_size=4, max_cards=1)
    study_all(col)
    ((answer, card),) = cards_by_answer(col).items()
    studied, words = history(col)[answer], answer.split()

    for label in ("Add Smaller Chunks", "Add Hints"):
        carry_out(col, remedies(col, card.id)[label], Policy())

    assert set(cards_by_answer(col)) == {answer, " ".join(words[:2]), " ".join(words[2:])}
    assert history(col)[answer] == studied
    assert all(note["Text"].count("::") == 2 for note in generated(col))
    assert remedies(col, card.id) == {}
    assert len(api.card_sets(col)) == 1
