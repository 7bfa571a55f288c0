"""Adds a plan's media files to the collection."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from anki.collection import Collection
from anki.errors import BackendError

from ..core.media import MediaError, MediaMaker
from ..core.report import Progress, tracked


@contextmanager
def media_added(
    col: Collection, media: Mapping[str, Path | MediaMaker], progress: Progress
) -> Iterator[None]:
    """Add the files that the collection lacks, and take them out again if the block fails.

    Media cannot join the transaction. It goes in first, so that a crash leaves at worst an unused
    file, and never a note without its sound or picture.
    """
    missing = {name: source for name, source in media.items() if not col.media.have(name)}
    added: list[str] = []
    try:
        if missing:
            with TemporaryDirectory(
                prefix="multi-word-cloze-", ignore_cleanup_errors=True
            ) as folder:
                paths = _made(missing, Path(folder), progress)
                for name, path in tracked(list(paths.items()), progress):
                    added.append(_add(col, name, path))
                    if added[-1] != name:
                        raise MediaError(name, "Anki does not allow that name")
        yield
    except BaseException:
        if added:
            col.media.trash_files(added)
        raise


def _made(
    media: Mapping[str, Path | MediaMaker], folder: Path, progress: Progress
) -> dict[str, Path]:
    """The path of each file, after each maker has made all of its own in one go."""
    paths: dict[str, Path] = {}
    batches: dict[MediaMaker, list[str]] = {}
    for name, source in media.items():
        if isinstance(source, Path):
            paths[name] = source
        else:
            batches.setdefault(source, []).append(name)
    for number, (maker, names) in enumerate(batches.items()):
        own_folder = folder / str(number)
        own_folder.mkdir()
        maker.make(names, own_folder, progress)
        paths |= {name: own_folder / name for name in names}
    return paths


def _add(col: Collection, name: str, path: Path) -> str:
    try:
        return col.media.write_data(name, path.read_bytes())
    except OSError as error:
        raise MediaError(path.name, error.strerror) from error
    except BackendError as error:
        raise MediaError(path.name, error) from error
