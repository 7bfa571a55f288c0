"""A folder of Markdown files beside a real collection, for tests."""

import re

from cloze_addon import api

MARKER = re.compile(r"<!--ID: (\d+)-->\n")
COUNTS = ("created", "updated", "rebuilt", "removed", "moved", "orphaned", "unchanged")


def counts(report):
    """Those that are not zero."""
    values = {name: getattr(report, name) for name in COUNTS}
    values |= {"skipped": len(report.skipped), "conflicts": len(report.conflicts)}
    return {name: value for name, value in values.items() if value}


class Vault:
    def __init__(self, col, folder):
        self.col = col
        self.folder = folder

    def write(self, text, name="a.md"):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text.encode())
        return path

    def read(self, name="a.md"):
        return (self.folder / name).read_bytes().decode()

    def edit(self, old, new, name="a.md"):
        assert old in self.read(name)
        self.write(self.read(name).replace(old, new), name)

    def drop_markers(self, name="a.md"):
        self.write(MARKER.sub("", self.read(name)), name)

    def markers(self, name="a.md"):
        return [int(number) for number in MARKER.findall(self.read(name))]

    def note(self, name="a.md", index=0):
        return self.col.get_note(self.markers(name)[index])

    def deck(self, name="a.md"):
        (deck,) = {self.col.decks.name(card.did) for card in self.note(name).cards()}
        return deck

    def report(self, name="", **options):
        return api.sync_markdown(self.col, self.folder / name, **options)

    def sync(self, name="", **options):
        return counts(self.report(name, **options))

    def study(self, note):
        for card in note.cards():
            card.start_timer()
            self.col.sched.answerCard(card, 4)

    def snapshot(self):
        files = {p: (p.read_bytes(), p.stat().st_mtime_ns) for p in self.folder.rglob("*.md")}
        return files, *(self.col.db.all(f"select * from {name}") for name in ("notes", "cards"))

    def assert_settled(self):
        """Another sync writes nothing, anywhere."""
        before, last_step = self.snapshot(), self.col.undo_status().last_step
        assert self.sync().keys() <= {"unchanged", "skipped", "orphaned", "conflicts"}
        assert (self.snapshot(), self.col.undo_status().last_step) == (before, last_step)
