"""100,000 notes against 10,000, and one more sentence on top of them."""

from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from pathlib import Path
from random import Random
from statistics import median

from cloze_addon import api

from .timing import DECK, collection, first_giving, peak_megabytes, ratio, seconds, sentences

_ROUNDS = 3


def measure(folder: Path) -> list[str]:
    extra = (folder / "sentences" / "fr.txt").read_text("utf-8").splitlines()[-9:]
    lines = sentences(folder, 100_000)
    # A sample, so that both sides have notes of the same length.
    sample = first_giving(10_000, Random(1).sample(lines, len(lines)))
    rounds = [[_run_apart(part, extra) for part in ([], sample, lines)] for _ in range(_ROUNDS)]
    empty, small, large = (
        {name: median(run[name] for run in runs) for name in runs[0]}
        for runs in zip(*rounds, strict=True)
    )
    return [
        ratio(
            f"Adding {large['notes']:,.0f} notes to adding {small['notes']:,.0f}",
            *(large["add"], small["add"], "at most 12"),
        ),
        f"Memory added by the larger: {large['megabytes']:.0f} MB (target under 400)",
        ratio(
            "One sentence on top of the larger, to an empty collection",
            *(large["one"], empty["one"], "under 0.15 s"),
        ),
        ratio("Idle sync of the larger to adding it", large["idle"], large["add"], "at most 0.25"),
    ]


def _run_apart(lines: list[str], extra: list[str]) -> dict[str, float]:
    """In a process of its own, since peak memory never goes down. A spawned one inherits ours."""
    with ProcessPoolExecutor(1, get_context("forkserver")) as pool:
        return pool.submit(_run, lines, extra).result()


def _run(lines: list[str], extra: list[str]) -> dict[str, float]:
    with collection() as col:
        before = peak_megabytes()
        add = seconds(lambda: lines and api.add_text(col, "\n".join(lines), deck=DECK))
        figures = {"add": add, "megabytes": peak_megabytes() - before, "notes": col.note_count()}
        figures["idle"] = seconds(lambda: api.sync(col))
        figures["one"] = median(
            seconds(partial(api.add_text, col, line, deck=DECK)) for line in extra
        )
        return figures
