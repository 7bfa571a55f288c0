"""What comes along from a source note: fields for the back, and tags."""

import pytest

from cloze_addon import api
from tests.studying import add_note, edit, generated, snapshot, texts

FIELDS = ("Sentence", "Meaning", "Audio", "Picture")


def add_type(col, name, fields):
    note_type = col.models.new(name)
    for field in fields:
        col.models.add_field(note_type, col.models.new_field(field))
    template = col.models.new_template("Card") | {"qfmt": f"{{{{{fields[0]}}}}}", "afmt": "-"}
    col.models.add_template(note_type, template)
    return col.models.add_dict(note_type).id


@pytest.fixture
def source(col):
    add_type(col, "Word", FIELDS)
    values = "Die {Fähre} kommt", "The {ferry} comes", "[sound:f.mp3]", "<br>"
    return add_note(col, *values, type_name="Word", tags=["a1", "leech"])


def add(col, source, **arguments):
    api.add_from_notes(col, [source], field="Sentence", deck="C", pattern="marked", **arguments)


def test_several_fields_go_to_the_back_and_follow_their_source(col, source):
    add(col, source, back_field=["Audio", "Picture", "Meaning"])
    assert generated(col)[0]["Back Extra"] == "The {ferry} comes[sound:f.mp3]"

    edit(col, source, Picture='<img src="f.png">', Meaning="It comes")
    api.sync(col)

    assert generated(col)[0]["Back Extra"] == '<img src="f.png"><br>It comes[sound:f.mp3]'


def test_copied_tags_follow_the_source_and_chosen_ones_stay(col, source):
    add(col, source, copy_tags=True, tags=["mine"])
    assert generated(col)[0].tags == ["a1", "mine"]
    before = snapshot(col)
    api.sync(col)
    assert snapshot(col) == before

    col.tags.bulk_remove([source], "a1")
    col.tags.bulk_add([source], "a2")
    api.sync(col)

    assert generated(col)[0].tags == ["a2", "mine"]


def test_tags_are_not_copied_unasked(col, source):
    add(col, source)
    assert generated(col)[0].tags == []


@pytest.mark.parametrize(
    ("names", "taken_from", "is_reported"),
    [
        (("Meaning", "Sentence", "Audio", "Picture"), [1, 0, 2, 3], False),
        (("Meaning", "Sentence", "Audio", "Picture"), [0, 1, 2, 3], True),
        (("English", "German", "Sound", "Image"), [1, 0, 2, 3], True),
        (("German", "English", "Sound", "Image"), [0, 1, 2, 3], False),
    ],
)
def test_another_note_type_never_turns_the_cards_into_the_translation(
    col, source, names, taken_from, is_reported
):
    add(col, source)
    old, new = col.get_note(source).mid, add_type(col, "Other", names)
    request = col.models.change_notetype_info(old_notetype_id=old, new_notetype_id=new).input
    request.note_ids.append(source)
    request.new_fields[:] = taken_from
    col.models.change_notetype_of_notes(request)

    report = api.sync(col)

    assert texts(col) == ["Die {{c1::Fähre}} kommt"]
    assert ["has moved" in notice.reason for notice in report.skipped] == [True] * is_reported
