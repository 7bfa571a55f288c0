"""What the benchmarks of the collection share."""

import gc
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from anki.collection import Collection

from cloze_addon import api

DECK = "Bench"


def seconds(work: Callable[[], object]) -> float:
    gc.collect()
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def ratio(what: str, ours: float, theirs: float, target: str) -> str:
    return f"{what}: {ours / theirs:.2f} ({ours:.3f} s to {theirs:.3f} s; target {target})"


@contextmanager
def collection() -> Iterator[Collection]:
    """Empty, but with our note type and the deck, so that no side pays for making them."""
    with tempfile.TemporaryDirectory() as folder:
        col = Collection(str(Path(folder, "collection.anki2")))
        try:
            api.add_text(col, "warm up", deck=DECK)
            col.remove_notes(col.find_notes(""))
            yield col
        finally:
            col.close()


def sentences(folder: Path, notes: int) -> list[str]:
    """The first sentences whose ladders make up this many notes."""
    chosen: list[str] = []
    for language in ("en", "de", "fr"):
        for line in (folder / "sentences" / f"{language}.txt").read_text("utf-8").splitlines():
            if notes <= 0:
                return chosen
            chosen.append(line)
            notes -= len(api.generate(line))
    return chosen
