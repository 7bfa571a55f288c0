"""Markdown: a sync with nothing to do, a file of identical blocks, and refusing a flood."""

import tempfile
from contextlib import suppress
from itertools import cycle
from pathlib import Path
from statistics import median

from cloze_addon import api
from cloze_addon.core.errors import TooManyNotesError

from .timing import collection, ratio, seconds

_FILES = 1000
_BLOCKS_IN_A_FILE = 10
_TAGS = ("cloze", "cloze", "cloze-all", "basic")


def measure(folder: Path) -> list[str]:
    """`folder` holds sentences/en.txt."""
    sentences = (folder / "sentences/en.txt").read_text(encoding="utf-8").splitlines()
    few, many = _identical_blocks(1000), _identical_blocks(10_000)
    return [
        _idle_against_first(sentences),
        ratio("10,000 identical Markdown blocks against 1,000", many, few, "at most 13"),
        f"Refusing too many notes from Markdown: {_refusal(sentences):.2f} s (target 2 s)",
    ]


def _idle_against_first(sentences: list[str]) -> str:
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
    return ratio(what, median(idle), first, "at most 0.2")


def _identical_blocks(count: int) -> float:
    with tempfile.TemporaryDirectory() as vault, collection() as col:
        Path(vault, "same.md").write_text("## Drink #anki-cloze\n{tea} or {milk}\n\n" * count)
        return seconds(lambda: api.sync_markdown(col, vault))


def _refusal(sentences: list[str]) -> float:
    """Of 1,000 ladders of 150 words each."""
    words = [word for word in " ".join(sentences).split() if word.isalpha() and word.islower()]
    ladders = (" ".join(words[start : start + 150]) for start in range(1000))
    with tempfile.TemporaryDirectory() as vault, collection() as col:
        text = "".join(f"## Long #anki-ladder\n{ladder}\n\n" for ladder in ladders)
        Path(vault, "long.md").write_text(text, encoding="utf-8")

        def refuse() -> None:
            with suppress(TooManyNotesError):
                raise RuntimeError(f"Not refused: {api.sync_markdown(col, vault, dry_run=True)}")

        return seconds(refuse)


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
