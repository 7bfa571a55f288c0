"""An update of our templates reaches those who have not changed them."""

from pathlib import Path

import pytest

from cloze_addon import api
from cloze_addon.store.looks import look_of
from cloze_addon.store.notetypes import our_note_types
from tests.anki_tools import import_package

DECKS = sorted((Path(__file__).parents[1] / "data").glob("format-*.apkg"))


def looks(col):
    col.models._clear_cache()
    models = {each.kind: col.models.get(each.id) for each in our_note_types(col)}
    return {k: (m["tmpls"][0]["qfmt"], m["tmpls"][0]["afmt"], m["css"]) for k, m in models.items()}


@pytest.mark.parametrize("deck", DECKS, ids=lambda path: path.stem)
def test_the_templates_of_every_release_are_renewed_without_a_full_sync(col, deck):
    """If this fails after a template was changed, list the released one in store/looks.py."""
    import_package(col, deck)
    schema = col.db.scalar("select scm from col")
    kinds = {"cloze", *looks(col)}
    api.sync(col)
    assert looks(col) == {kind: look_of(kind) for kind in kinds}
    assert col.db.scalar("select scm from col") == schema


def test_what_the_user_changed_is_left_alone(col):
    import_package(col, DECKS[0])
    model = col.models.by_name("Multi-Word Cloze")
    model["css"] += ".card { color: teal }"
    col.models.update_dict(model)
    before = looks(col)
    api.sync(col, dry_run=True)
    assert looks(col) == before
    api.sync(col)
    assert looks(col)["cloze"] == (*look_of("cloze")[:2], before["cloze"][2])
    col.undo()
    assert looks(col) == before
