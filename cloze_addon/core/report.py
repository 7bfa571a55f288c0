"""What an action did. Importable without anki."""

from dataclasses import dataclass

from .wanted import Notice


@dataclass(frozen=True, slots=True)
class Report:
    """Counts of notes, and what was not done, each with its `reason`."""

    created: int = 0
    updated: int = 0
    rebuilt: int = 0
    removed: int = 0
    moved: int = 0
    orphaned: int = 0
    unchanged: int = 0
    skipped: tuple[Notice, ...] = ()
    conflicts: tuple[Notice, ...] = ()
    warnings: tuple[Notice, ...] = ()

    def __str__(self) -> str:
        names = ("created", "updated", "rebuilt", "removed", "moved", "orphaned", "unchanged")
        counts = {name: getattr(self, name) for name in names}
        counts |= {"skipped": len(self.skipped), "in conflict": len(self.conflicts)}
        return ", ".join(f"{n:,} {name}" for name, n in counts.items() if n) or "nothing to do"
