"""Finds the local images that blocks show, and names their copies in Anki's media folder."""

import hashlib
import os
import re
import unicodedata
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path, PurePosixPath
from urllib.parse import unquote

from .files import list_folder

IMAGE_SUFFIXES = (".png", ".jpg", ".jpeg", ".gif", ".svg", ".webp", ".avif", ".bmp")

_REMOTE = re.compile(r"(?:https?:)?//|data:", re.IGNORECASE)
_REFERENCE = re.compile(
    r"!\[\[([^\[\]|\\]+)"  # ![[a.png]]
    r"""|\]\(\s*<?((?:[^()<>"\n]|\([^()\n]*\))+)"""  # ![](a.png)
    r"""|src=["']?([^"'<>\n]+)"""  # <img src="a.png">
    r"|\]:[ <]*([^\s>]+)"  # [label]: a.png
)


@dataclass(frozen=True)
class Image:
    path: Path
    media_name: str
    """Made from the content, so that it replaces no other file and changes with the picture."""


def is_remote(source: str) -> bool:
    return _REMOTE.match(source) is not None


def embedded_image(target: str) -> str | None:
    """The image that ![[target]] shows, if it is one. Themes put styles behind it: a.png#center."""
    names = (target.strip(), target.partition("#")[0].strip())
    return next((name for name in names if name.lower().endswith(IMAGE_SUFFIXES)), None)


class ImageFinder:
    """Nothing outside `root` is ever read, whatever a file's paths and links say."""

    def __init__(self, root: Path) -> None:
        self._root = root
        self._real_root = root.resolve()
        self._images: dict[Path, Image | None] = {}

    def find(self, source: str, folder: Path) -> Image | None:
        """Looks beside the Markdown file, from the root, and then by name, as Obsidian does."""
        for spelling in dict.fromkeys((unquote(source), source)):
            name = spelling.strip().replace("\\", "/")
            if not name.lower().endswith(IMAGE_SUFFIXES) or "\0" in name:
                continue
            for path in (folder / name, self._root / name.lstrip("/")):
                if image := self._image_at(path):
                    return image
            for path in self._by_name.get(_folded(PurePosixPath(name).name), ()):
                is_meant = _folded(path.as_posix()).endswith(f"/{_folded(name)}")
                if is_meant and (image := self._image_at(path)):
                    return image
        return None

    def shown_in(self, markdown: str, file: Path) -> list[Image]:
        """The images that the text seems to show, found without rendering it."""
        if "![" not in markdown and "<img" not in markdown.lower():
            return []
        found = _REFERENCE.findall(markdown)
        sources = (embedded_image(embed) or "".join(others) for embed, *others in found)
        return [image for source in sources if (image := self.find(source, file.parent))]

    @cached_property
    def _by_name(self) -> dict[str, list[Path]]:
        paths: dict[str, list[Path]] = {}
        for path in sorted(list_folder(self._root).files, key=lambda path: len(path.parts)):
            paths.setdefault(_folded(path.name), []).append(path)
        return paths

    def _image_at(self, path: Path) -> Image | None:
        real = Path(os.path.realpath(path))
        if real not in self._images:
            self._images[real] = _read(real) if real.is_relative_to(self._real_root) else None
        return self._images[real]


def _read(path: Path) -> Image | None:
    try:
        if not path.is_file():
            return None
        with path.open("rb") as file:
            checksum = hashlib.file_digest(file, "sha256").hexdigest()[:12]
    except OSError:
        return None
    # Anki would rename a file with other characters, and keeps names that start with _ for ever.
    stem = re.sub(r"[\W_]+", "-", _folded(path.stem))[:24].strip("-") or "image"
    return Image(path, f"{stem}-{checksum}{path.suffix.lower()}")


def _folded(name: str) -> str:
    return unicodedata.normalize("NFC", name).lower()
