"""Exercises on a real collection: adding them, and following their sources."""

import json
from functools import partial

import pytest

from cloze_addon import api
from cloze_addon.exercises import ExerciseGeneratorConfig, MultipleChoiceConfig
from cloze_addon.sources.vocabulary.adding import Request, plan_exercises
from cloze_addon.sources.vocabulary.fields import VocabularyFields
from cloze_addon.sync.executor import carry_out
from cloze_addon.sync.plan import Policy
from tests.exercises.decks import ALL_KINDS, add_exercises, add_sentences, add_words, exercise
from tests.exercises.samples import SENTENCES, WORDS

FRIEND = 'English for "朋友"'
MORE_PEOPLE = [("护士", "hùshi", "nurse"), ("司机", "sījī", "driver")]


@pytest.fixture
def words(col):
    """The vocabulary's note ids, with all kinds of exercise added."""
    ids = add_words(col)
    add_sentences(col)
    add_exercises(col, ids.values(), kinds=ALL_KINDS)
    return ids


def edit(col, note_id, **fields):
    note = col.get_note(note_id)
    for name, value in fields.items():
        note[name] = value
    col.update_note(note)


def snapshot(col):
    return dict(col.db.all("select id, flds || tags from notes"))


def changed_exercises(col, before):
    after = snapshot(col)
    return [i for i in col.find_notes("deck:Exercises") if after[i] != before.get(i)]


def study(col, note):
    card = note.cards()[0]
    card.start_timer()
    col.sched.answerCard(card, 4)
    return col.db.all("select * from cards where nid = ?", note.id)


def assert_settled(col):
    changes = col.db.scalar("select total_changes()")
    api.sync(col)
    assert col.db.scalar("select total_changes()") == changes


def test_each_word_gets_one_exercise_per_prompt_type_or_a_reason(col):
    ids = add_words(col)
    report = add_exercises(col, ids.values(), tags=["hsk"])
    assert report.created + len(report.skipped) == 3 * len(WORDS)
    assert len(col.find_cards("deck:Exercises tag:hsk")) == report.created >= 2 * len(WORDS)
    assert all("fair distractors" in notice.reason for notice in report.skipped)
    note = exercise(col, 'Chinese for "friend"')
    assert note["Answer"] == "朋友 (péngyou)"
    assert "<li><b>朋友 (péngyou)</b></li>" in note["Options"]


def test_a_dry_run_writes_nothing_and_adding_is_one_undo(col):
    ids = add_words(col)
    before = snapshot(col)
    planned = add_exercises(col, ids.values(), dry_run=True)
    assert snapshot(col) == before
    assert add_exercises(col, ids.values()) == planned
    assert col.undo().operation == "Add Multi-Word Cloze Exercises"
    assert snapshot(col) == before


def test_adding_again_and_syncing_write_nothing(col, words):
    before = snapshot(col)
    report = add_exercises(col, words.values(), kinds=ALL_KINDS)
    assert (report.created, report.unchanged) == (0, len(col.find_notes("deck:Exercises")))
    assert snapshot(col) == before
    assert_settled(col)


def test_adding_other_vocabulary_rewrites_no_exercise(col, words):
    before = snapshot(col)
    add_exercises(col, [*words.values(), *add_words(col, MORE_PEOPLE).values()])
    api.sync(col)
    assert before.items() <= snapshot(col).items()
    assert "friend" in exercise(col, 'English for "护士"')["Options"]


def test_a_correction_reaches_answers_and_options_and_keeps_history(col, words):
    note = exercise(col, FRIEND)
    cards = study(col, note)
    before = snapshot(col)
    edit(col, words["朋友"], English="close friend")
    report = api.sync(col)
    assert exercise(col, FRIEND)["Options"] == note["Options"].replace("friend", "close friend")
    assert "<li>close friend</li>" in exercise(col, 'English for "老师"')["Options"]
    assert col.db.all("select * from cards where nid = ?", note.id) == cards
    changed = changed_exercises(col, before)
    assert report.updated == len(changed)
    assert all("close friend" in col.get_note(i).joined_fields() for i in changed)
    assert_settled(col)


def test_an_option_that_becomes_a_second_right_answer_goes(col, words):
    edit(col, words["医生"], English="doctor; friend")
    api.sync(col)
    options = exercise(col, FRIEND)["Options"]
    assert "doctor" not in options
    assert options.count("<li>") == 4 * options.count("<ul>")


def test_with_no_word_to_replace_it_the_exercise_has_an_option_less(col):
    ids = add_words(col, WORDS[:4])
    add_exercises(col, ids.values(), prompt_types=["chinese_to_english"])
    col.remove_notes([ids["医生"]])
    report = api.sync(col)
    assert (report.updated, report.orphaned, report.removed) == (3, 1, 0)
    assert exercise(col, FRIEND)["Options"].count("<li>") == 3
    assert_settled(col)


def test_an_orphan_whose_source_returns_loses_its_tag(col, words):
    source = col.get_note(words["朋友"])
    col.remove_notes([source.id])
    api.sync(col)
    assert exercise(col, FRIEND).tags == ["multi-word-cloze::orphan"]
    source.id = 0
    col.add_note(source, 1)
    api.sync(col)
    assert exercise(col, FRIEND).tags == []


def test_a_struck_option_stays_struck_when_a_replacement_is_needed(col):
    ids = add_words(col, WORDS + MORE_PEOPLE)
    friend, student = (col.get_note(ids[word]).guid for word in ("朋友", "学生"))
    struck = {(friend, "chinese_to_english"): frozenset({student})}
    request = Request(list(ids.values()), VocabularyFields("Hanzi", "English"), struck=struck)
    carry_out(col, partial(plan_exercises, request=request, deck="Exercises"), Policy())
    assert "student" not in exercise(col, FRIEND)["Options"]
    col.remove_notes([ids[word] for word in ("老师", "医生", "护士")])
    api.sync(col)
    options = exercise(col, FRIEND)["Options"]
    assert [word in options for word in ("student", "teacher", "driver")] == [False, False, True]


def test_a_deleted_exercise_stays_deleted(col, words):
    col.remove_notes([exercise(col, FRIEND).id])
    edit(col, words["朋友"], English="pal")
    report = api.sync(col)
    assert report.updated > report.created == 0


def test_a_hand_edit_is_a_conflict_and_other_work_survives_overwriting(col, words):
    note = exercise(col, FRIEND)
    edit(col, note.id, Options="<ul><li><b>friend</b></li><li>foe</li></ul>", Extra="mine")
    assert api.sync(col).conflicts == ()
    edit(col, words["朋友"], English="pal")
    assert [conflict.note_id for conflict in api.sync(col).conflicts] == [note.id]
    assert "foe" in exercise(col, FRIEND)["Options"]
    api.sync(col, force=True)
    note.load()
    assert ("<b>pal</b>" in note["Options"], note["Extra"]) == (True, "mine")


def test_a_corrected_sentence_updates_its_exercises(col, words):
    blank = exercise(col, "他是我的_____")
    (sentence,) = col.find_notes("deck:Sentences 朋友")
    edit(col, sentence, Front="她是我的朋友。", Back="She is my friend.")
    assert api.sync(col).updated == 2
    assert exercise(col, "她是我的_____")["Options"] == blank["Options"]
    assert exercise(col, "She is my friend.")["Answer"] == "她是我的朋友。"


def test_an_exercise_that_lost_its_sentence_is_reported_and_left(col, words):
    blank = exercise(col, "他是我的_____")
    col.remove_notes(col.find_notes("deck:Sentences 朋友"))
    assert blank.id in [notice.note_id for notice in api.sync(col).skipped]
    assert col.get_note(blank.id).fields == blank.fields


def test_a_user_s_pattern_is_followed_without_its_file(col, tmp_path):
    pattern = {"id": "p", "prompt": "{who} keep a {pet}.", "chunks": ["{who}", "养", "{pet}"]}
    path = tmp_path / "patterns.json"
    path.write_text(json.dumps({"patterns": [pattern], "slots": {"who": {"咱": "We", "俺": "I"}}}))
    ids = add_words(col, [("龟", "guī", "turtel"), *WORDS[:3]])
    col.tags.bulk_add([ids["龟"]], "slot:pet")
    add_exercises(col, ids.values(), kinds=["reorder"], patterns=path)
    prompt = exercise(col, "turtel")["Prompt"]
    path.unlink()
    edit(col, ids["龟"], English="turtle")
    api.sync(col)
    assert exercise(col, "turtle")["Prompt"] == prompt.replace("turtel", "turtle")


def test_example_and_cluster_fields_are_used(col):
    friend = (
        "<b>朋友</b>",
        "péngyou",
        "friend<br>pal",
        "x",
        "朋友来了。[sound:a.mp3]",
        "A pal came.",
    )
    ids = add_words(col, [friend, ("茶", "chá", "tea", "x"), *WORDS[1:4]])
    fields = {"example_field": "Example", "example_translation_field": "Example Translation"}
    add_exercises(col, ids.values(), kinds="fill-blank", cluster_field="Topic", **fields)
    note = exercise(col, "_____")
    assert (note["Prompt"], note["Context"]) == ("_____来了。", "A pal came.")
    assert note["Meaning"] == "friend; pal"
    assert note["Options"].count("茶") == note["Options"].count("<ul>")


@pytest.mark.parametrize(
    ("field", "stored"),
    [
        ("a &lt; b", "a &lt; b"),
        ("<table><tr><td>pal", "pal"),
        ("&lt;table&gt;&lt;tr&gt;&lt;td&gt;", "&lt;table&gt;&lt;tr&gt;&lt;td&gt;"),
        ("pal<script>alert(1)</script>", "pal"),
        ("[[type:Answer]]", "[<wbr>[type:Answer]]"),
        (r"\(a &lt; b\)", r"\(a &lt; b\)"),
    ],
)
def test_a_meaning_is_stored_as_text(col, field, stored):
    ids = add_words(col, [("朋友", "péngyou", field), *WORDS[1:]])
    config = ExerciseGeneratorConfig(MultipleChoiceConfig(min_distractors=0))
    add_exercises(col, ids.values(), config=config)
    assert exercise(col, FRIEND)["Answer"] == stored
    assert_settled(col)


def test_empty_and_repeated_notes_are_skipped_and_the_rest_go_in(col):
    ids = [*add_words(col).values(), *add_words(col, [WORDS[0], ("空", "kōng", "<br>")]).values()]
    report = add_exercises(col, ids, prompt_types=["chinese_to_english"])
    assert report.created == len(WORDS)
    assert sorted(notice.note_id for notice in report.skipped) == ids[-2:]
    assert add_exercises(col, ids[::-1], prompt_types=["chinese_to_english"]).created == 0


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"word_field": "Nope"}, 'no field "Nope"'),
        ({"meaning_field": "Hanzi"}, "another for its meaning"),
        ({"reading_field": "English"}, "reading would show the answer"),
        ({"example_field": "Example", "example_translation_field": "Hanzi"}, "show the answer"),
        ({"minimal_pairs": ("买", "卖")}, "needs two words"),
        ({"kinds": ["reorder"], "prompt_types": ["minimal_pair"]}, "Only multiple choice"),
        ({"kinds": ["essay"]}, "no kind of exercise 'essay'"),
        ({"prompt_types": ["x"]}, "no prompt type 'x'"),
        ({"kinds": ["fill-blank"]}, "need sentences"),
        ({"sentence_deck": "Nope", "sentence_field": "Front"}, 'no deck "Nope"'),
        ({"deck": " "}, "no name"),
    ],
)
def test_a_bad_request_is_refused_and_nothing_is_written(col, options, message):
    ids = add_words(col)
    with pytest.raises(api.ClozeError, match=message):
        add_exercises(col, ids.values(), **options)
    assert col.note_count() == len(WORDS)


def test_of_twins_from_two_devices_the_studied_one_is_kept_and_corrected(col, words):
    original = exercise(col, FRIEND)
    twin = col.new_note(original.note_type())
    twin.fields = list(original.fields)
    col.add_note(twin, col.decks.id("Exercises"))
    study(col, twin)
    edit(col, words["朋友"], English="pal")
    assert api.sync(col).removed == 1
    kept = exercise(col, FRIEND)
    assert (kept.id, kept["Answer"]) == (twin.id, "pal")


@pytest.mark.parametrize("name", ["current", "filtered", "a_* b"])
def test_a_sentence_deck_may_have_any_name(col, name):
    ids = add_words(col)
    add_sentences(col)
    col.decks.rename(col.decks.id("Sentences"), f"{name}::Inner")
    sentences = {"sentence_deck": name, "sentence_field": "Front"}
    add_exercises(col, ids.values(), kinds=["reorder"], **sentences)
    assert exercise(col, "朋友")["Answer"] == SENTENCES[0][0]


def test_equal_words_with_different_examples_each_get_their_blank(col):
    twice = [(*WORDS[0], "", text, "A friend.") for text in ("朋友来了。", "朋友走了。")]
    ids = [*add_words(col, twice[:1]).values(), *add_words(col, [twice[1], *WORDS[1:]]).values()]
    add_exercises(col, ids, kinds=ALL_KINDS[:2], example_field="Example")
    assert len(col.find_notes("Prompt:*\\_\\_*")) == 2
    assert exercise(col, FRIEND)
