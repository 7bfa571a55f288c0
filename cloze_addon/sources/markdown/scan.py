"""Reads the blocks of a chosen file or folder, and knows what it could not see."""

import os
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from ...core.errors import ClozeError
from ...core.report import Notice
from ..files.decoding import UnknownEncodingError
from .blocks import Block
from .files import MARKDOWN_SUFFIXES, Listing, MarkdownFile, is_writable, list_folder, read_file
from .origin import Home, folder_name, folder_path

_MOST_COMPUTERS = 4


class MarkdownPathError(ClozeError):
    def __init__(self, path: Path) -> None:
        super().__init__(
            f"{path} is not a Markdown file or a folder: check the path, "
            "and that its drive is connected."
        )
        self.path = path


@dataclass(frozen=True, eq=False)
class Page:
    """A file that was read, in its place below the root."""

    file: MarkdownFile
    name: str
    inode: str

    @cached_property
    def deck(self) -> str:
        """Empty when neither front matter nor a folder names one."""
        named = self.file.document.front_matter.deck.split("::")
        parts = named if "".join(named).strip() else self.name.split("/")[:-1]
        return unicodedata.normalize("NFC", "::".join(filter(None, map(str.strip, parts))))

    @cached_property
    def is_writable(self) -> bool:
        return is_writable(self.file.path)


@dataclass(frozen=True, eq=False, slots=True)
class PlacedBlock:
    page: Page
    block: Block

    @property
    def label(self) -> str:
        return f"{self.page.name}:{self.block.line}"

    @property
    def tags(self) -> tuple[str, ...]:
        tags = (*self.page.file.document.front_matter.tags, *self.block.tags)
        return tuple({tag.casefold(): tag for tag in tags}.values())

    def notice(self, reason: object) -> Notice:
        return Notice(self.label, str(reason))


@dataclass
class Scan:
    chosen: Path
    root: Path
    """Decks are named, and images found, from here."""
    listing: Listing
    placed_blocks: list[PlacedBlock] = field(default_factory=list)
    problems: list[Notice] = field(default_factory=list)
    is_alone: bool = False
    _read_whole: set[Path] = field(default_factory=set)

    @classmethod
    def of(cls, path: Path, known: Iterable[Home]) -> "Scan":
        """A part of a folder that was synced before keeps that folder as its root."""
        path = Path(os.path.expanduser(path))  # noqa: PTH111 (never raises)
        if is_folder := os.path.isdir(path):  # noqa: PTH112 (never raises)
            chosen = own_root = path.resolve()
            listing = list_folder(chosen)
        elif os.path.isfile(path) and path.suffix.lower() in MARKDOWN_SUFFIXES:  # noqa: PTH113
            own_root = path.parent.resolve()
            chosen = own_root / path.name
            listing = Listing([chosen])
        else:
            raise MarkdownPathError(path)
        names = {name for origin in known if not origin.is_alone for name in origin.folders}
        around = [root for root in map(folder_path, names) if chosen.is_relative_to(root)]
        root = min(around, key=lambda root: len(root.parts), default=own_root)
        scan = cls(chosen, root, listing, is_alone=not (is_folder or around))
        scan.problems += (Notice(scan._name(p), listing.unseen[p]) for p in listing.unreadable)
        return scan

    def read(self, path: Path) -> None:
        """Take in one of the listing's files."""
        name = self._name(path)
        try:
            str(path).encode()
            file = read_file(path)
            page = Page(file, name, str(path.parent.stat().st_ino))
        except UnknownEncodingError as error:
            reason = "The file's encoding is unknown. Save it as UTF-8."
            self.problems.append(Notice(f"{name}:{error.line}", reason))
        except UnicodeEncodeError:
            self.problems.append(Notice(ascii(name), "Its name is not Unicode. Rename it."))
        except (ClozeError, OSError) as error:
            self.problems.append(Notice(f"{name}:1", str(error)))
        else:
            self.placed_blocks += (PlacedBlock(page, block) for block in file.document.blocks)
            fence = file.document.unclosed_fence
            if fence is None:
                self._read_whole.add(path)
            else:
                reason = "The code fence is never closed, which hides the rest of the file."
                self.problems.append(Notice(f"{name}:{fence}", reason))

    def origin(self, page: Page, previous: Home | None, default_deck: str) -> Home:
        """Stays as it was where it can, so that two computers do not rewrite each other's."""
        folders: tuple[str, ...] = (self._root_name,)
        inode = page.inode
        if previous and previous.path == page.name:
            if self._root_name in previous.folders:
                folders, inode = previous.folders, previous.inode
            else:
                # A folder that exists here is no other computer's name for ours.
                absent = [name for name in previous.folders if not _exists(folder_path(name))]
                folders = (*absent, self._root_name)[-_MOST_COMPUTERS:]
        if previous and previous.default_deck is not None:
            default_deck = previous.default_deck
        deck = None if page.deck else default_deck
        return Home(page.name, folders, self.is_alone, inode, deck)

    def covers(self, origin: Home) -> bool:
        """Whether the block would have been seen, were it still in its file."""
        return any(
            home in self._read_whole
            or (
                home.is_relative_to(self.chosen)
                and not _exists(home)
                and not self.hidden_by(origin)
            )
            for home in origin.homes
        )

    def has_lost_track_of(self, origin: Home) -> bool:
        """Whether the file is nowhere on this computer, and not just out of sight."""
        return not any(map(_exists, origin.homes)) and not self.hidden_by(origin)

    def hidden_by(self, origin: Home) -> Path | None:
        """The place that could not be seen, in which the file may still be."""
        for home in origin.homes if self.listing.unseen else ():
            for place in (home, *home.parents):
                if place in self.listing.unseen:
                    was_emptied = place == home.parent and self._inode(place) == origin.inode
                    return None if was_emptied else place
        return None

    def unseen_notice(self, place: Path) -> Notice:
        return Notice(self._name(place), self.listing.unseen[place])

    def blocks_elsewhere(self, origin: Home, page: Page) -> tuple[Block, ...] | None:
        """Those of the origin's file, if that is another file, outside this sync and legible."""
        for home in origin.homes:
            if home not in self._read_whole and _exists(home) and not home.samefile(page.file.path):
                return _blocks_in(home)
        return None

    @cached_property
    def _root_name(self) -> str:
        return folder_name(self.root)

    def _name(self, path: Path) -> str:
        return path.relative_to(self.root).as_posix() if path != self.root else str(path)

    def _inode(self, folder: Path) -> str | None:
        return (
            None
            if folder in self.listing.unreadable or not _exists(folder)
            else str(folder.stat().st_ino)
        )


def _exists(path: Path) -> bool:
    return os.path.exists(path)  # noqa: PTH110 (`Path.exists` raises in a locked folder)


def _blocks_in(path: Path) -> tuple[Block, ...] | None:
    try:
        return read_file(path).document.blocks
    except ClozeError:
        return None
