"""The executor adds the media that written notes need, and nothing on a cancel or failure."""

from pathlib import Path

import pytest

from cloze_addon.core.errors import ClozeError
from cloze_addon.core.media import MediaError, MediaFile
from cloze_addon.core.recipe import Origin, Recipe
from cloze_addon.core.report import no_progress
from cloze_addon.core.wanted import BACK, BASIC, FRONT, WantedNote
from cloze_addon.store.reading import read_generated
from cloze_addon.sync.executor import apply
from cloze_addon.sync.plan import Group, Policy
from cloze_addon.sync.planning import Planning


class Recorder:
    def __init__(self, *, leaves_out=""):
        self.batches = []
        self.leaves_out = leaves_out

    def make(self, names, folder, progress):
        self.batches.append(list(names))
        for done, name in enumerate(names):
            progress(done, len(names))
            if name != self.leaves_out:
                (folder / name).write_text(name)


def plan_of(col, source, sounds, *, back=""):
    """A note for each key of `sounds`, which plays the file of that value."""
    planning = Planning(col, "Add", Policy())
    wanted = [
        WantedNote(
            BASIC,
            "unit",
            key,
            {FRONT: f"{key} [sound:{name}]", BACK: back},
            Recipe(),
            media=(MediaFile(name, source),),
        )
        for key, name in sounds.items()
    ]
    stored = read_generated(col).groups.get("group", ())
    planning.add_keyed(Group("group", Origin("typed"), "Default"), wanted, stored)
    return planning.finish()


def media_in(col):
    return {path.name: path.read_text() for path in Path(col.media.dir()).iterdir()}


def test_files_are_made_once_in_one_batch_when_the_plan_is_applied(col):
    maker = Recorder()
    plan = plan_of(col, maker, {"a": "1.mp3", "b": "1.mp3", "c": "2.mp3"})
    assert maker.batches == []
    apply(col, plan)
    assert maker.batches == [["1.mp3", "2.mp3"]]
    assert media_in(col) == {"1.mp3": "1.mp3", "2.mp3": "2.mp3"}


def test_only_files_that_a_note_gains_and_the_collection_lacks_are_made(col):
    apply(col, plan_of(col, Recorder(), {"a": "1.mp3", "b": "2.mp3"}))
    col.media.trash_files(["1.mp3"])
    maker = Recorder()
    apply(col, plan_of(col, maker, {"a": "1.mp3", "b": "3.mp3", "c": "2.mp3"}, back="new"))
    assert maker.batches == [["3.mp3"]]


def test_a_file_is_copied_under_the_name_that_fields_give_it(col, tmp_path):
    (tmp_path / "Mine.mp3").write_text("sound")
    apply(col, plan_of(col, tmp_path / "Mine.mp3", {"a": "1.mp3"}))
    assert media_in(col) == {"1.mp3": "sound"}


@pytest.mark.parametrize("name", ["missing.mp3", "what?.mp3"])
def test_a_file_that_cannot_be_added_adds_nothing(col, name):
    plan = plan_of(col, Recorder(leaves_out="missing.mp3"), {"a": "1.mp3", "b": name})
    with pytest.raises(MediaError, match=name[:4]):
        apply(col, plan, no_progress)
    assert (col.note_count(), media_in(col)) == (0, {})


@pytest.mark.parametrize("step", range(5))
def test_a_cancel_at_any_step_adds_nothing(col, step):
    steps = iter(range(step))

    def cancel(done, total):
        if next(steps, None) is None:
            raise ClozeError

    with pytest.raises(ClozeError):
        apply(col, plan_of(col, Recorder(), {"a": "1.mp3", "b": "2.mp3"}), cancel)
    assert (col.note_count(), media_in(col)) == (0, {})
