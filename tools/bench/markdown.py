"""Markdown: a sync with nothing to do, against the first, for 1,000 files with 10,000 blocks."""

import tempfile
import time
from itertools import cycle
from pathlib import Path

from anki.collection import Collection

from cloze_addon import api

_FILES = 1000
_BLOCKS_IN_A_FILE = 10
_TAGS = ("cloze", "cloze", "cloze-all", "basic")


def measure(folder: Path) -> list[str]:
    """`folder` holds sentences/en.txt."""
    sentences = (folder / "sentences/en.txt").read_text(encoding="utf-8").splitlines()
    with tempfile.TemporaryDirectory() as scratch:
        vault = Path(scratch, "vault")
        _write_vault(vault, sentences)
        col = Collection(str(Path(scratch, "collection.anki2")))
        try:
            first, added = _timed_sync(col, vault)
            idle, again = min((_timed_sync(col, vault) for _ in range(3)), key=lambda run: run[0])
        finally:
            col.close()
    if not added.created == again.unchanged == _FILES * _BLOCKS_IN_A_FILE:
        raise RuntimeError(f"The syncs did other work than expected: {added}, then {again}")
    figures = f"{idle / first:.2f} ({idle:.2f} s / {first:.2f} s; target at most 0.20)"
    return [f"Markdown sync of {added.created:,} blocks, nothing to do / first: {figures}"]


def _timed_sync(col: Collection, vault: Path) -> tuple[float, api.Report]:
    start = time.perf_counter()
    report = api.sync_markdown(col, vault)
    return time.perf_counter() - start, report


def _write_vault(vault: Path, sentences: list[str]) -> None:
    bodies, tags = cycle(map(_with_two_blanks, sentences)), cycle(_TAGS)
    for file in range(_FILES):
        path = vault / f"Topic {file % 20}" / f"Page {file}.md"
        path.parent.mkdir(parents=True, exist_ok=True)
        blocks = (
            f"## Point {file}.{block} #anki-{next(tags)}\n\n{next(bodies)}\n\n"
            for block in range(_BLOCKS_IN_A_FILE)
        )
        path.write_text(f"---\ntags: [news]\n---\n{''.join(blocks)}", encoding="utf-8")


def _with_two_blanks(sentence: str) -> str:
    words = sentence.split()
    longest = sorted(range(len(words)), key=lambda index: len(words[index]))[-2:]
    return " ".join(f"{{{word}}}" if at in longest else word for at, word in enumerate(words))
