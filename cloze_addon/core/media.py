"""Media files that notes need. They are copied or made only when a plan is applied."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple, Protocol

from .errors import ClozeError
from .report import Progress


class MediaMaker(Protocol):
    """Makes files that are costly to make, such as the clips of one film. Must be hashable."""

    def make(self, names: Sequence[str], folder: Path, progress: Progress) -> None:
        """Write a file of each name into the empty `folder`, or raise a ClozeError.

        Called at most once for a plan, with the files that the collection lacks. Call `progress`
        often: it cancels by raising.
        """


class MediaFile(NamedTuple):
    # The name that fields give it. A file of this name in the collection is taken to be the
    # same, so make the name from the content, in lower-case letters, digits and hyphens.
    name: str
    # The file to copy, or what will make it.
    source: Path | MediaMaker


class MediaError(ClozeError):
    def __init__(self, file: str | Path, cause: object) -> None:
        super().__init__(
            f"{file} could not be added to Anki's media ({cause}). Nothing was written."
        )
