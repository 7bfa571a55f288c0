"""What a note remembers of its block: where it was, and what it said."""

import os
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple, Self

from ...core.recipe import Origin
from ...core.text.canonical import digest
from .blocks import Block

MARKDOWN = "markdown"


@dataclass(frozen=True)
class Home:
    """Where a block's file is."""

    path: str
    """The file, from the folder that was synced."""
    folders: tuple[str, ...]
    """That folder, as each computer that has synced it knows it."""
    is_alone: bool = False
    """The file was chosen on its own, so the folder is merely where it lies."""
    inode: str = ""
    """Of the file's own folder. The empty mount point of an absent drive has another."""
    default_deck: str | None = None
    """Where the file names no deck, the default when it was first synced. Empty for Anki's."""

    @classmethod
    def of(cls, origin: Origin) -> Self:
        stored = origin.details
        return cls(
            stored["path"],
            tuple(stored["folders"]),
            stored.get("alone", False),
            stored.get("inode", ""),
            stored.get("deck"),
        )

    def to_origin(self) -> Origin:
        values: dict[str, Any] = {"path": self.path, "inode": self.inode}
        values["folders"] = list(self.folders)
        if self.is_alone:
            values["alone"] = True
        if self.default_deck is not None:
            values["deck"] = self.default_deck
        return Origin(MARKDOWN, details=values)

    @cached_property
    def homes(self) -> list[Path]:
        """Where the file would be on this computer."""
        return [folder_path(folder) / self.path for folder in self.folders]


def folder_name(folder: Path) -> str:
    """Spelled from ~ where possible, which keeps the user's name out of decks that they share."""
    home = folder_path("~")
    if folder.is_relative_to(home) and home != home.parent:
        return ("~" / folder.relative_to(home)).as_posix()
    return folder.as_posix()


def folder_path(name: str) -> Path:
    if name == "~" or name.startswith("~/"):
        return Path(os.path.realpath(os.path.expanduser("~")), name[2:])  # noqa: PTH111 (never raises)
    return Path(name)


class Stamp(NamedTuple):
    """Digests of a block. The whole tells an unchanged block; the parts find a lost one."""

    card_tag: str = ""
    title: str = ""
    body: str = ""
    setting: str = ""
    """All else that goes into its notes. Empty if some could not be made."""

    @classmethod
    def of(cls, block: Block, *setting: str) -> Self:
        return cls(
            block.card_tag.value,
            digest(block.title, length=8),
            digest(block.body),
            digest(*setting, length=8),
        )

    @classmethod
    def decode(cls, stamp: str) -> Self:
        return cls(*stamp.split(" ")[: len(cls._fields)])

    def encode(self) -> str:
        return " ".join(self)
