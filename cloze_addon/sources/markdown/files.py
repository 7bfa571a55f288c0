"""Reads one Markdown file, and writes its markers without changing any other byte."""

import contextlib
import os
import shutil
import stat
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from ..files.decoding import DecodedText, decode, read_bytes
from .blocks import Block, Document, parse_document
from .errors import FileNotWrittenError


@dataclass(frozen=True, eq=False)
class MarkdownFile:
    path: Path
    content: DecodedText
    document: Document


def read_file(path: Path) -> MarkdownFile:
    content = decode(read_bytes(path), name=path.name)
    # Most files of a vault hold no card, and need no parsing.
    has_cards = "#anki-" in content.text.lower()
    return MarkdownFile(path, content, parse_document(content.text if has_cards else ""))


def is_writable(path: Path) -> bool:
    """Replacing a file would succeed even if it is read-only, so its owner's wish is checked."""
    target = path.resolve()
    return (
        os.access(target, os.W_OK)
        and os.access(target.parent, os.W_OK)
        and bool(target.stat().st_mode & (stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH))
    )


def write_markers(file: MarkdownFile, note_ids: Mapping[Block, int]) -> None:
    """Replace the file atomically, unless it has changed since it was read."""
    target = file.path.resolve()  # so that a symbolic link stays one
    # A fixed name lets the next sync clear away what a crash left.
    draft = target.with_name(f".{target.name[:50]}.multi-word-cloze.tmp")
    try:
        if target.exists() and not is_writable(target):
            raise FileNotWrittenError("The file is read-only, so its markers were not written.")
        draft.unlink(missing_ok=True)
        _write_like(draft, file.content.encode(file.document.with_markers(note_ids)), target)
        if target.read_bytes() != file.content.encode(file.content.text):
            raise FileNotWrittenError(
                "The file changed during the sync and was left alone. Sync again for its markers."
            )
        draft.replace(target)
    except OSError as error:
        raise FileNotWrittenError(
            f"The markers could not be written ({error.strerror}). The next sync will add them."
        ) from error
    finally:
        with contextlib.suppress(OSError):
            draft.unlink(missing_ok=True)


def _write_like(path: Path, data: bytes, model: Path) -> None:
    """Create a file with the owner, permissions and extended attributes of `model`."""
    status = model.stat()
    path.touch(mode=0o600, exist_ok=False)
    with path.open("wb") as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())
    # Some file systems, and Windows, have no owners or modes to keep.
    with contextlib.suppress(OSError, AttributeError):
        os.chown(path, status.st_uid, status.st_gid)
    with contextlib.suppress(PermissionError):
        shutil.copystat(model, path)
    os.utime(path)  # or editors and backup tools would miss the change
