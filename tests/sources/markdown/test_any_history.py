"""Whatever is done to the files and the notes, a sync leaves one marked group for each block."""

import re
import shutil

from anki.collection import Collection
from hypothesis import given
from hypothesis import strategies as st

from cloze_addon.sources.markdown.blocks import CardTag, parse_document
from cloze_addon.store.reading import read_generated
from cloze_addon.store.stored import ORPHAN_TAG, has_twins
from tests.sources.markdown.vault import MARKER, Vault

NAMES = ("a.md", "b.md", "sub/c.md")
FILE_STEPS = ("add", "copy", "move", "remove", "retag", "reword", "unmark")
ANKI_STEPS = ("sync", "sync one file", "study", "delete", "undo")
STEPS = st.tuples(st.sampled_from(FILE_STEPS + ANKI_STEPS), st.integers(0, 11), st.integers(0, 11))


def change_files(vault, step, pick, other):
    files = {name: re.findall(r"(?s)# T.*?(?=# T|\Z)", vault.read(name)) for name in NAMES}
    places = [(blocks, at) for blocks in files.values() for at in range(len(blocks))]
    kind, target = list(CardTag)[other % 4], files[NAMES[other % 3]]
    if step == "add" or not places:
        target.append(f"# T{pick % 2} #{kind}\n==w{pick % 3}== and ==v==\n")
    else:
        blocks, at = places[pick % len(places)]
        text = blocks.pop(at) if step in ("move", "remove") else blocks[at]
        if step in ("copy", "move"):
            target.insert(0, text)
        elif step == "retag":
            blocks[at] = re.sub(r"#anki-\S+", f"#{kind}", text)
        elif step == "reword":
            blocks[at] = re.sub(r"==w\d+==", f"==w{other}==", text)
        elif step == "unmark":
            blocks[at] = MARKER.sub("", text)
    for name, blocks in files.items():
        vault.write("".join(blocks), name)


def use_anki(vault, step, pick):
    col, note_ids = vault.col, sorted(vault.col.find_notes(""))
    if step.startswith("sync"):
        studied = set(col.find_notes("-is:new"))
        report = vault.report("" if step == "sync" else NAMES[pick % 3])
        assert len(studied - set(col.find_notes(""))) <= report.rebuilt
    elif step == "undo" and col.undo_status().undo:
        col.undo()
    elif step == "study" and note_ids:
        vault.study(col.get_note(note_ids[pick % len(note_ids)]))
    elif step == "delete" and note_ids:
        col.remove_notes([note_ids[pick % len(note_ids)]])


@given(st.lists(STEPS, min_size=8, max_size=25))
def test_a_sync_settles_any_history(tmp_path_factory, steps):
    folder = tmp_path_factory.mktemp("history")
    vault = Vault(Collection(str(folder / "c.anki2")), folder / "vault")
    for name, kind in zip(NAMES, (CardTag.CLOZE, CardTag.LADDER, CardTag.BASIC), strict=True):
        vault.write(f"# T #{kind}\n==w0== and ==v==\n", name)
    vault.sync()
    for step, pick, other in steps:
        if step in FILE_STEPS:
            change_files(vault, step, pick, other)
        else:
            use_anki(vault, step, pick)

    assert not vault.sync(force=True).keys() & {"skipped", "conflicts"}
    vault.assert_settled()
    groups = read_generated(vault.col).groups
    group_of = {note.id: key for key, notes in groups.items() for note in notes}
    marked = [group_of[b.marker] for name in NAMES for b in parse_document(vault.read(name)).blocks]
    living = [key for key, notes in groups.items() if not all(n.has_tag(ORPHAN_TAG) for n in notes)]
    assert sorted(marked) == sorted(living)
    assert not any(has_twins(groups[key]) for key in living)
    assert not vault.col.get_empty_cards().notes
    vault.col.close()
    shutil.rmtree(folder)
