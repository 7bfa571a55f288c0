"""Markdown: a sync with nothing to do, against the first, for 1,000 files with 10,000 blocks."""

import tempfile
from itertools import cycle
from pathlib import Path
from statistics import median

from cloze_addon import api

from .timing import collection, ratio, seconds

_FILES = 1000
_BLOCKS_IN_A_FILE = 10
_TAGS = ("cloze", "cloze", "cloze-all", "basic")


def measure(folder: Path) -> list[str]:
    """`folder` holds sentences/en.txt."""
    sentences = (folder / "sentences/en.txt").read_text(encoding="utf-8").splitlines()
    reports: list[api.Report] = []
    with tempfile.TemporaryDirectory() as vault, collection() as col:
        _write_vault(Path(vault), sentences)
        first, *idle = (
            seconds(lambda: reports.append(api.sync_markdown(col, vault))) for _ in range(4)
        )
    added, *_, again = reports
    if not added.created == again.unchanged == _FILES * _BLOCKS_IN_A_FILE:
        raise RuntimeError(f"The syncs did other work than expected: {added}, then {again}")
    what = f"Markdown sync of {added.created:,} blocks with nothing to do, against the first"
    return [ratio(what, median(idle), first, "at most 0.2")]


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
