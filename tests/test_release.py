"""The first release, run from git's history, leaves notes in format 2 alone."""

import subprocess
import sys
import tarfile
from io import BytesIO

import pytest

from cloze_addon import api
from tests.studying import add_with_source, edit, snapshot
from tools import ROOT

RELEASE = "db0c7a7"
PROGRAM = """
import sys
from anki.collection import Collection
from cloze_addon import api
col = Collection(sys.argv[1])
reports = [
    api.sync(col, force=True),
    api.set_mode(col, col.find_notes("note:Multi*"), "all"),
    api.sync_markdown(col, sys.argv[2], force=True),
]
col.close()
print([len(report.skipped) for report in reports], {n.reason for r in reports for n in r.skipped})
"""


def test_the_first_release_reports_our_notes_and_writes_nothing(col, tmp_path):
    archive = ["git", "archive", RELEASE, "cloze_addon"]
    found = subprocess.run(archive, cwd=ROOT, capture_output=True, check=False)
    if found.returncode:
        pytest.skip("this copy of the project has no history")
    with tarfile.open(fileobj=BytesIO(found.stdout)) as files:
        files.extraction_filter = lambda member, _: member
        files.extractall(tmp_path / "release")
    (tmp_path / "vault").mkdir()
    (tmp_path / "vault" / "a.md").write_text("# Tea #anki-cloze\nIt is {hot}.\n")
    api.sync_markdown(col, tmp_path / "vault")
    edit(col, add_with_source(col, "The fery leaves"), Front="The ferry leaves")
    before = snapshot(col)

    col.close()
    command = [sys.executable, "-c", PROGRAM, col.path, tmp_path / "vault"]
    printed = subprocess.check_output(command, cwd=tmp_path / "release", text=True)
    col.reopen()
    assert printed == "[5, 5, 1] {'A newer Multi-Word Cloze wrote this note. Update the add-on.'}\n"
    assert snapshot(col) == before
