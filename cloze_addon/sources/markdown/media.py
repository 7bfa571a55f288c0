"""Finds the local images and sounds that blocks show, and names their copies in Anki's media."""

import hashlib
import os
import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path, PurePosixPath
from urllib.parse import unquote

from .files import list_folder

_IMAGES = (".png", ".jpg", ".jpeg", ".gif", ".svg", ".webp", ".avif", ".bmp")
# Anki plays a video as it does a sound.
_SOUNDS = (
    *(".mp3", ".wav", ".m4a", ".ogg", ".opus", ".flac", ".3gp"),
    *(".webm", ".mp4", ".mkv", ".mov", ".ogv"),
)
_REMOTE = re.compile(r"(?:https?:)?//|data:", re.IGNORECASE)
_REFERENCE = re.compile(
    r"!\[\[([^\[\]|\\]+)"  # ![[a.png]]
    r"""|\]\(\s*<?((?:[^()<>"\n]|\([^()\n]*\))+)"""  # ![](a.png)
    r"""|src=["']?([^"'<>\n]+)"""  # <img src="a.png">
    r"|\]:[ <]*([^\s>]+)"  # [label]: a.png
)


@dataclass(frozen=True)
class Media:
    path: Path
    name: str
    """Made from the content, so that it replaces no other file and changes with the picture."""


def is_remote(source: str) -> bool:
    return _REMOTE.match(source) is not None


def is_image(source: str) -> bool:
    return any(_file_names(source, _IMAGES))


def is_sound(source: str) -> bool:
    return any(_file_names(source, _SOUNDS))


def _file_names(source: str, suffixes: tuple[str, ...]) -> Iterator[str]:
    """What a reference may mean. Themes put styles behind the name: a.png#center."""
    bare = re.split("[#?]", source)[0]
    for spelling in dict.fromkeys((unquote(source), source, unquote(bare), bare)):
        name = spelling.strip().replace("\\", "/")
        if name.lower().endswith(suffixes) and "\0" not in name:
            yield name


class MediaFinder:
    """Reads only what lies inside `root` or a folder linked into it, whatever a file names."""

    def __init__(self, root: Path) -> None:
        self._root = root
        self._real_root = root.resolve()
        self._media: dict[Path, Media | None] = {}

    def find(self, source: str, folder: Path) -> Media | None:
        """Looks beside the Markdown file, from the root, and then by name, as Obsidian does."""
        for name in _file_names(source, _IMAGES + _SOUNDS):
            if is_remote(name):  # Windows would take it for a share, and log in there
                continue
            named = self._by_name.get(_folded(PurePosixPath(name).name), ())
            meant = (p for p in named if _folded(p.as_posix()).endswith(f"/{_folded(name)}"))
            nearest = sorted(meant, key=lambda p: -len(os.path.commonpath((p.parent, folder))))
            for path in (folder / name, self._root / name.lstrip("/"), *nearest):
                if media := self._media_at(path):
                    return media
        return None

    def shown_in(self, markdown: str, file: Path) -> list[Media]:
        """What the text seems to show, found without rendering it."""
        if "![" not in markdown and "<img" not in markdown.lower():
            return []
        sources = map("".join, _REFERENCE.findall(markdown))
        return [media for source in sources if (media := self.find(source, file.parent))]

    @cached_property
    def _by_name(self) -> dict[str, list[Path]]:
        paths: dict[str, list[Path]] = {}
        for path in sorted(list_folder(self._root).files, key=lambda path: len(path.parts)):
            paths.setdefault(_folded(path.name), []).append(path)
        return paths

    def _media_at(self, path: Path) -> Media | None:
        path = Path(os.path.normpath(path))
        if path not in self._media:
            self._media[path] = _read(path) if self._is_inside(path) else None
        return self._media[path]

    def _is_inside(self, path: Path) -> bool:
        """A linked folder is a part of the vault. A linked file that leads out of it is not."""
        if not path.is_relative_to(self._root):
            return False
        real, folder = (Path(os.path.realpath(each)) for each in (path, path.parent))
        return real.is_relative_to(self._real_root) or real.parent == folder


def _read(path: Path) -> Media | None:
    try:
        if not path.is_file():
            return None
        with path.open("rb") as file:
            checksum = hashlib.file_digest(file, "sha256").hexdigest()[:12]
    except OSError:
        return None
    # Anki would rename a file with other characters, and keeps names that start with _ for ever.
    stem = re.sub(r"[\W_]+", "-", _folded(path.stem))[:24].strip("-") or "image"
    return Media(path, f"{stem}-{checksum}{path.suffix.lower()}")


def _folded(name: str) -> str:
    return unicodedata.normalize("NFC", name).lower()
