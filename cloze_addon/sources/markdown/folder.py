"""Lists the Markdown files below a folder, and the places that could not be seen."""

import os
from dataclasses import dataclass, field
from pathlib import Path

MARKDOWN_SUFFIXES = (".md", ".markdown")


@dataclass
class Listing:
    files: list[Path] = field(default_factory=list)
    """Every file, Markdown or not, in a fixed order."""
    unseen: dict[Path, str] = field(default_factory=dict)
    """Places whose files may well exist, each with the cause."""
    unreadable: list[Path] = field(default_factory=list)
    """Those of them that are worth reporting even if no note came from there."""

    @property
    def markdown_files(self) -> list[Path]:
        """Each file once, under its own name where a link leads to it too."""
        paths = [path for path in self.files if path.suffix.lower() in MARKDOWN_SUFFIXES]
        by_identity: dict[str, Path] = {}
        for path in sorted(paths, key=Path.is_symlink):
            by_identity.setdefault(os.path.realpath(path), path)
        return sorted(by_identity.values())


def list_folder(folder: Path) -> Listing:
    """Follows links, and leaves out hidden entries such as .obsidian and .trash."""
    listing = Listing()
    visited: set[Path] = set()
    waiting, linked = [folder], list[Path]()
    while waiting or linked:
        # Links come last, so that a folder is found under its own name first.
        current = (waiting or linked).pop()
        if (real := current.resolve()) in visited:
            continue
        visited.add(real)
        for entry in _entries(current, listing):
            path = current / entry.name
            if entry.is_symlink() and not os.path.exists(path):  # noqa: PTH110 (never raises)
                listing.unseen[path] = "The link leads nowhere. Is its drive connected?"
            elif entry.is_dir():
                (linked if entry.is_symlink() else waiting).append(path)
            elif entry.is_file():
                listing.files.append(path)
    return listing


def _entries(folder: Path, listing: Listing) -> list[os.DirEntry[str]]:
    try:
        entries = sorted(os.scandir(folder), key=lambda entry: entry.name)
    except OSError as error:
        listing.unseen[folder] = f"The folder cannot be read ({error.strerror})."
        listing.unreadable.append(folder)
        return []
    if not entries:
        # This is all that shows of a drive that is not mounted.
        listing.unseen[folder] = "The folder is empty. Is its drive connected?"
    for entry in entries:
        # iCloud leaves such a stub in place of a file that it has moved off the disk.
        if entry.name.startswith(".") and entry.name.endswith(".icloud"):
            name = entry.name[1:].removesuffix(".icloud")
            listing.unseen[folder / name] = "The file is in iCloud only. Download it."
    return [entry for entry in entries if not entry.name.startswith(".")]
