"""The dictionaries of one profile: a folder of indexes, and a catalogue that orders them."""

import json
import sqlite3
import uuid
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Self

from ..core.errors import ClozeError
from ..language import Language
from .entry import Contents
from .index import Dictionaries, write_index

_FOLDER = "multi-word-cloze-dictionaries"
_LONGEST_NAME = 80


@dataclass(frozen=True, slots=True)
class Installed:
    name: str
    # The code of its headwords' language.
    language: str
    entries: int
    file: str


@dataclass(frozen=True, slots=True)
class Shelf:
    """A dictionary exists once the catalogue lists it, so a failed addition changes nothing."""

    folder: Path

    @classmethod
    def beside(cls, collection_path: str | Path) -> Self:
        """In the profile's folder, which no update or removal of the add-on reaches."""
        return cls(Path(collection_path).parent / _FOLDER)

    def installed(self) -> list[Installed]:
        try:
            listed = [Installed(**each) for each in json.loads(self._catalogue.read_bytes())]
        except FileNotFoundError:
            return []
        except (OSError, TypeError, ValueError) as error:
            raise ClozeError(
                f"The list of dictionaries cannot be read ({error}). "
                f"Delete {self.folder}, and add them again."
            ) from error
        return [each for each in listed if (self.folder / each.file).is_file()]

    def of(self, language: Language) -> Dictionaries:
        ours = [each for each in self.installed() if each.language == language.code]
        return Dictionaries(language, [(each.name, self.folder / each.file) for each in ours])

    @contextmanager
    def scratch(self) -> Iterator[Path]:
        """A folder to download, unpack and index in, which is gone afterwards."""
        try:
            self.folder.mkdir(exist_ok=True)
            with TemporaryDirectory(prefix="unfinished-", dir=self.folder) as folder:
                yield Path(folder)
        except (OSError, sqlite3.Error) as error:
            raise ClozeError(f"The dictionary cannot be saved in {self.folder}: {error}") from error
        finally:
            with suppress(OSError):
                self.folder.rmdir()  # only if it is empty

    def add(self, contents: Contents, language: Language) -> Installed:
        """It goes last, or takes the place of the one with its name."""
        name = " ".join(contents.name.split())[:_LONGEST_NAME]
        with self.scratch() as scratch:
            index = scratch / f"{uuid.uuid4().hex}.sqlite"
            count = write_index(index, contents.rows, language)
            if not count:
                raise ClozeError(f"The dictionary {name} has no word with a meaning.")
            new = Installed(name, language.code, count, index.name)
            index.replace(self.folder / new.file)
            by_name = {(each.name, each.language): each for each in (*self.installed(), new)}
            self.keep(list(by_name.values()))
        return new

    def keep(self, dictionaries: Sequence[Installed]) -> None:
        """Put the dictionaries in this order, and delete the others."""
        with self.scratch() as scratch:
            draft = scratch / self._catalogue.name
            draft.write_text(json.dumps([asdict(each) for each in dictionaries], indent=1), "utf-8")
            draft.replace(self._catalogue)
        for path in self.folder.glob("*.sqlite"):
            if all(path.name != each.file for each in dictionaries):
                with suppress(OSError):  # Windows keeps an open file; it goes the next time
                    path.unlink()

    @property
    def _catalogue(self) -> Path:
        return self.folder / "catalogue.json"
