import pytest
from anki.consts import QUEUE_TYPE_NEW, QUEUE_TYPE_SIBLING_BURIED, QUEUE_TYPE_SUSPENDED

from cloze_addon import api
from cloze_addon.store import pacing
from cloze_addon.store.collection import collection_version
from cloze_addon.store.reading import read_generated
from tests.studying import AGAIN, EASY, study

SENTENCE = "Ferries leave the harbour before dawn"
OTHER = "Gulls follow every boat"


def add(col, text=SENTENCE, **options):
    api.add_text(col, text, deck="Default", **options)


def cards_of_size(col, size):
    notes = [note for note in read_generated(col).generated if note.state.size == size]
    return [card_id for note in notes for card_id in col.card_ids_of_note(note.id)]


def waiting_sizes(col):
    waiting = set(col.find_notes("is:suspended"))
    return {note.state.size for note in read_generated(col).generated if note.id in waiting}


def review(col, card_id, rating=EASY):
    """As a phone does: without the add-on."""
    study(col, col.get_card(card_id), rating)


def answer(col, card_id, rating=EASY, bury=False):
    note_id = col.get_card(card_id).nid
    sentence = pacing.sentence_of(col, note_id)
    review(col, card_id, rating)
    return pacing.after_answer(col, note_id, sentence, bury=bury)


def learn(col, size):
    for card_id in cards_of_size(col, size):
        answer(col, card_id)


def schedule(col):
    return col.db.all("select id, type, queue, due, reps, data from cards order by id")


def test_an_answer_buries_the_other_notes_of_its_sentence_only(col):
    add(col, f"{SENTENCE}\n{OTHER}")
    card = col.get_card(col.find_cards("Ferries card:2")[0])

    paced = answer(col, card.id, bury=True)

    buried = set(col.find_cards("is:buried"))
    assert buried == set(col.find_cards(f"Ferries -nid:{card.nid}"))
    assert paced.buried == len(buried) > 0
    assert {col.get_card(card_id).queue for card_id in buried} == {QUEUE_TYPE_SIBLING_BURIED}


def test_the_lines_of_a_passage_do_not_bury_each_other(col):
    add(col, f"{SENTENCE}\n{OTHER}", passage=True)

    answer(col, col.find_cards("-Gulls")[0], bury=True)

    assert col.find_cards("-Gulls is:buried")
    assert not col.find_cards("Gulls is:buried")


def test_burying_spares_learning_suspended_and_distant_cards(col):
    add(col)
    answered, learning, suspended, distant, due, *_ = cards_of_size(col, 1)
    review(col, learning, AGAIN)
    col.sched.suspend_cards([suspended])
    col.sched.set_due_date([distant], "5")
    col.sched.set_due_date([due], "0")

    answer(col, answered, bury=True)

    buried = set(col.find_cards("is:buried"))
    assert due in buried
    assert not buried & {learning, suspended, distant}


def test_cards_reviewed_ahead_in_a_filtered_deck_are_buried(col):
    add(col)
    col.sched.set_due_date(col.find_cards(""), "5")
    deck_id = col.decks.new_filtered("Ahead")
    col.sched.rebuild_filtered_deck(deck_id)
    answered, other, *_ = cards_of_size(col, 1)
    assert col.get_card(other).did == deck_id

    answer(col, answered, bury=True)

    assert col.get_card(other).queue == QUEUE_TYPE_SIBLING_BURIED


def test_one_undo_takes_back_the_answer_with_its_release_and_burying(col):
    add(col, stepwise=True)
    *first, last = cards_of_size(col, 1)
    for card_id in first:
        answer(col, card_id)
    before = schedule(col)

    paced = answer(col, last, bury=True)
    after = schedule(col)

    assert paced.released == paced.buried == len(cards_of_size(col, 2))
    assert col.undo().operation == col.tr.actions_answer_card()
    assert schedule(col) == before
    col.redo()
    assert schedule(col) == after


def test_burying_works_when_another_add_on_has_emptied_the_undo_menu(col):
    add(col)
    card = col.get_card(cards_of_size(col, 1)[0])
    review(col, card.id)
    col.db.execute("update cards set flags = 0")

    paced = pacing.after_answer(col, card.nid, pacing.sentence_of(col, card.nid), bury=True)

    assert paced.buried == len(col.find_cards("is:buried")) > 0


def test_a_sentence_is_found_across_pages(col, monkeypatch):
    add(col, f"{SENTENCE}\n{OTHER}")
    monkeypatch.setattr(pacing, "_PAGE", 3)
    notes = col.find_notes("Ferries")

    assert sorted(pacing.sentence_of(col, notes[0])) == sorted(notes)


def test_a_note_of_the_users_has_no_sentence(col):
    add(col)
    note = col.new_note(col.models.by_name("Multi-Word Cloze"))
    note["Text"] = "{{c1::Ferries}} leave"
    col.add_note(note, 1)

    assert pacing.sentence_of(col, note.id) == []


def test_sizes_are_released_one_at_a_time(col):
    add(col, stepwise=True)
    assert waiting_sizes(col) == {2, 3}
    learn(col, 1)
    assert waiting_sizes(col) == {3}
    learn(col, 2)
    assert waiting_sizes(col) == set()
    assert not col.db.scalar("select count() from cards where data like '%mwc%'")


def test_a_card_still_in_its_learning_steps_holds_the_next_size_back(col):
    add(col, stepwise=True)
    hard, *others = cards_of_size(col, 1)
    answer(col, hard, AGAIN)
    for card_id in others:
        answer(col, card_id)

    assert waiting_sizes(col) == {2, 3}


def test_a_card_that_the_user_suspended_holds_nothing_back_and_stays_suspended(col):
    add(col, stepwise=True)
    unwanted, *others = cards_of_size(col, 1)
    col.sched.suspend_cards([unwanted])
    for card_id in others:
        answer(col, card_id)
    assert waiting_sizes(col) == {1, 3}

    pacing.release_all(col)

    assert col.find_cards("is:suspended") == [unwanted]


def test_suspending_all_that_is_out_stops_the_sentence(col):
    add(col, stepwise=True)
    col.sched.suspend_cards(cards_of_size(col, 1))

    assert pacing.release_learned(col).released == 0


def test_reviews_made_elsewhere_release_only_their_own_sentence(col):
    add(col, f"{SENTENCE}\n{OTHER}", stepwise=True)
    for card_id in col.find_cards("Gulls -is:suspended"):
        review(col, card_id)
    others = col.find_cards("Ferries is:suspended")

    assert pacing.release_learned(col).released > 0

    assert col.find_cards("is:suspended") == others
    assert col.undo_status().undo == pacing.RELEASE


@pytest.mark.parametrize("catch_up", [pacing.release_learned, pacing.forget_unsuspended])
def test_with_nothing_to_do_nothing_is_written(col, catch_up):
    add(col, stepwise=True)
    before = collection_version(col), col.undo_status()

    assert not catch_up(col).changes.card

    assert (collection_version(col), col.undo_status()) == before


def test_a_card_unsuspended_and_suspended_again_is_never_released(col):
    add(col, stepwise=True)
    card_id = cards_of_size(col, 2)[0]
    col.sched.unsuspend_cards([card_id])
    pacing.forget_unsuspended(col)
    col.sched.suspend_cards([card_id])

    learn(col, 1)
    pacing.release_learned(col)
    pacing.release_all(col)

    assert col.find_cards("is:suspended") == [card_id]


def test_undoing_an_unsuspension_makes_the_card_wait_again(col):
    add(col, stepwise=True)
    card_id = cards_of_size(col, 2)[0]
    col.sched.unsuspend_cards([card_id])
    pacing.forget_unsuspended(col)
    col.undo()
    assert col.get_card(card_id).queue == QUEUE_TYPE_SUSPENDED

    learn(col, 1)

    assert col.get_card(card_id).queue == QUEUE_TYPE_NEW


def test_redo_survives_the_look_for_unsuspended_cards(col):
    add(col, stepwise=True)
    col.sched.unsuspend_cards(cards_of_size(col, 2))
    pacing.release_learned(col)
    col.undo()

    pacing.forget_unsuspended(col)

    assert col.undo_status().redo == pacing.RELEASE


def test_releasing_keeps_other_custom_data(col):
    add(col, stepwise=True)
    card = col.get_card(cards_of_size(col, 2)[0])
    card.custom_data = card.custom_data.replace("{", '{"seed":7,')
    col.update_card(card)

    pacing.release_all(col)

    assert col.get_card(card.id).custom_data == '{"seed":7}'


@pytest.mark.parametrize(("old", "new"), [("all", "sequential"), ("sequential", "all")])
def test_waiting_notes_go_on_waiting_in_another_mode(col, old, new):
    add(col, stepwise=True, mode=old)

    api.set_mode(col, col.find_notes(""), new)

    assert set(col.find_cards("-is:suspended")) == set(cards_of_size(col, 1))
    pacing.release_all(col)
    assert not col.find_cards("is:suspended")
