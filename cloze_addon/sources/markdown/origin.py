"""What a note remembers of its block, and what this computer remembers of its folders.

A note holds only digests, because decks are shared. The paths behind them are in `Folders`.
"""

import json
import os
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple, Self

from anki.collection import Collection

from ...core.recipe import Origin
from ...core.text.canonical import digest
from ...store.format_1 import name_digest
from .blocks import Block

MARKDOWN = "markdown"


class Stamp(NamedTuple):
    """Digests of a block. The whole tells an unchanged block; the parts find a lost one."""

    card_tag: str = ""
    title: str = ""
    body: str = ""
    setting: str = ""
    """All else that goes into its notes. Empty if some could not be made."""

    @classmethod
    def of(cls, block: Block) -> Self:
        # A preset's name is the user's text.
        card_tag, _, preset = block.card_tag.partition("/")
        card_tag += preset and name_digest(preset)
        return cls(card_tag, digest(block.title, length=8), digest(block.body))

    @classmethod
    def decode(cls, stamp: str) -> Self:
        return cls(*stamp.split(" ")[: len(cls._fields)])

    def encode(self) -> str:
        return " ".join(self)

    def has_text_of(self, other: "Stamp") -> bool:
        return self[:3] == other[:3]


class Home(NamedTuple):
    """Where a block's file is."""

    vault: str
    """The folder that was synced: a digest of its path where it was first synced.

    Empty, as is `path`, in a note whose damaged state was repaired since the last sync.
    """
    path: str
    """The file from there, as a digest of each name on the way."""
    is_alone: bool = False
    """The file was chosen on its own, so the folder is merely where it lies."""
    default_deck: str | None = None
    """A digest of the default deck's name when it was first synced. Empty for Anki's own."""
    folders: tuple[str, ...] = ()
    """Format 1 only: the vault's path on each computer."""
    inode: str = ""
    """Format 1 only: see `Folders.inodes`."""

    @classmethod
    def of(cls, origin: Origin) -> Self:
        stored, local = origin.details, origin.local
        return cls(
            stored.get("vault", ""),
            stored.get("path", ""),
            stored.get("alone", False),
            stored.get("deck"),
            tuple(local.get("folders", ())),
            local.get("inode", ""),
        )

    def to_origin(self) -> Origin:
        """Without what only format 1 has."""
        values: dict[str, Any] = {"vault": self.vault, "path": self.path}
        if self.is_alone:
            values["alone"] = True
        if self.default_deck is not None:
            values["deck"] = self.default_deck
        return Origin(MARKDOWN, details=values)


def is_from_newer_version(origin: Origin) -> bool:
    return bool(origin.details.keys() - {"vault", "path", "alone", "deck"})


@dataclass
class Folders:
    """Where each vault is on this computer, in a file that is neither synced nor exported.

    If the file is lost, a vault is recognised by its digest, or else by its markers.
    """

    file: Path
    roots: dict[str, str] = field(default_factory=dict)
    """By vault."""
    inodes: dict[str, str] = field(default_factory=dict)
    """By folder. The empty mount point of an absent drive has another than the folder had."""

    def __post_init__(self) -> None:
        self._first_present = cache(_first_present)

    @classmethod
    def load(cls, col: Collection) -> Self:
        file = Path(col.path).with_suffix(".multi-word-cloze-folders.json")
        with suppress(OSError, ValueError, LookupError, TypeError, AttributeError):
            stored = json.loads(file.read_bytes())
            roots, inodes = (
                {key: str(value) for key, value in stored[name].items()}
                for name in ("roots", "inodes")
            )
            return cls(file, roots, inodes)
        return cls(file)

    def save(self) -> None:
        with suppress(OSError):
            self.file.write_text(json.dumps({"roots": self.roots, "inodes": self.inodes}))

    def root_of(self, origin: Origin) -> Path | None:
        """The folder of a note's vault, if it is on this computer."""
        root = self.root(Home.of(origin))
        return root if root and exists(root) else None

    def root(self, home: Home) -> Path | None:
        """Where the vault is on this computer, or else where it last was."""
        return self._first_present((self.roots.get(home.vault), *home.folders))

    def remember(self, vault: str, root: Path) -> None:
        self.roots[vault] = _folder_name(root)

    def remember_format_1(self, homes: Iterable[Home]) -> None:
        """The folders that such notes name, which they forget when they are written."""
        for home in homes:
            if home.folders and (root := self.root(home)) and exists(root):
                self.remember(home.vault, root)

    def recognise(self, homes: Iterable[Home], candidates: Iterable[Path]) -> None:
        """Finds the vaults that still lie where they were first synced."""
        if lost := {home.vault for home in homes if not self.is_here(home)}:
            for folder in candidates:
                if (vault := name_digest(_folder_name(folder))) in lost:
                    self.remember(vault, folder)

    def is_here(self, home: Home) -> bool:
        return bool((root := self.root(home)) and exists(root))

    def vault_at(self, root: Path, homes: Iterable[Home]) -> str:
        """The id of the vault at this folder. It is a new id if an earlier vault has moved away."""
        if known := [home.vault for home in homes if self.root(home) == root]:
            return min(known)
        name = _folder_name(root)
        vaults = (name_digest(name + "/" * number) for number in count())
        return next(vault for vault in vaults if self.roots.get(vault, name) == name)


def _first_present(names: tuple[str | None, ...]) -> Path | None:
    folders = [_folder_path(name) for name in names if name]
    return next(filter(exists, folders), folders[0] if folders else None)


def file_below(root: Path, home: Home, names_in: dict[Path, dict[str, str]]) -> Path:
    """The path behind a home's digests. From the first name that is missing, digests stand in.

    `names_in` holds the folders listed so far, with their names by digest.
    """
    path = root
    for part in home.path.split("/"):
        if path not in names_in:
            names_in[path] = {name_digest(name): name for name in _names(path)}
        path /= names_in[path].get(part, part)
    return path


def _names(folder: Path) -> list[str]:
    """A file that iCloud has moved off the disk counts too."""
    try:
        names = os.listdir(folder)  # noqa: PTH208 (names are all that is needed)
    except OSError:
        return []
    return [n[1:].removesuffix(".icloud") if n.endswith(".icloud") else n for n in names]


def exists(path: Path) -> bool:
    return os.path.exists(path)  # noqa: PTH110 (`Path.exists` raises in a locked folder)


def _folder_name(folder: Path) -> str:
    """Spelled from ~ where possible, which is the same on more computers."""
    home = _folder_path("~")
    if folder.is_relative_to(home) and home != home.parent:
        return ("~" / folder.relative_to(home)).as_posix()
    return folder.as_posix()


def _folder_path(name: str) -> Path:
    if name == "~" or name.startswith("~/"):
        return Path(os.path.realpath(os.path.expanduser("~")), name[2:])  # noqa: PTH111 (never raises)
    return Path(name)
