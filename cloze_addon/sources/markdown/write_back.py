"""What follows the collection's write: images into the media folder, markers into the files.

Neither can be part of the transaction. If they are cut short, the next sync finds them missing.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from anki.collection import Collection
from anki.errors import BackendError
from anki.notes import NoteId

from ...core.wanted import Notice
from .blocks import Block
from .errors import FileNotWrittenError
from .files import write_markers
from .images import Image
from .scan import Entry, Page


def is_in_media(col: Collection, image: Image) -> bool:
    return Path(col.media.dir(), image.media_name).exists()


@dataclass(frozen=True)
class WriteBack:
    # By group.
    entries: Mapping[str, Entry]
    images: Sequence[Image]

    def __call__(self, col: Collection, markers: Mapping[str, NoteId]) -> list[Notice]:
        """Returns what could not be done."""
        failures = []
        for image in self.images:
            try:
                col.media.write_data(image.media_name, image.path.read_bytes())
            except (OSError, BackendError) as error:
                failures.append(Notice(str(image.path), f"The image was not copied: {error}"))
        by_page: dict[Page, dict[Block, int]] = {}
        for group, note_id in markers.items():
            entry = self.entries[group]
            by_page.setdefault(entry.page, {})[entry.block] = note_id
        for page, note_ids in by_page.items():
            try:
                write_markers(page.file, note_ids)
            except FileNotWrittenError as error:
                failures.append(Entry(page, next(iter(note_ids))).notice(error))
        return failures
