"""Prints the share of the spans that people asked for which Facts and Light hide, and their speed.

python -m tools.facts.measure FOLDER/facts
"""

import sys
from contextlib import suppress
from functools import partial
from itertools import accumulate
from pathlib import Path
from timeit import timeit
from typing import Any

from cloze_addon import api
from cloze_addon.core.cloze.targets import pieces_around_clozes

from .judge import Span, read_paragraphs, recall, sentences

_WAYS: dict[str, dict[str, Any]] = {
    "Light": {"max_cards": 3},
    "Facts": {"pattern": "facts", "max_cards": 3},
    "Facts without a limit": {"pattern": "facts"},
}


def blanks(sentence: str, **options: Any) -> list[Span]:
    spans: list[Span] = []
    with suppress(api.ClozeError):
        for note in api.generate(sentence, split="none", mode="sequential", **options):
            edges = list(accumulate(map(len, pieces_around_clozes(note, html=True))))
            spans += zip(edges[::2], edges[1::2], strict=False)
    return spans


def main() -> None:
    for path in sorted(Path(sys.argv[1]).glob("xquad-*.jsonl.xz")):
        code, rows = path.name[len("xquad-") :][:2], list(sentences(read_paragraphs(path)))
        figures = [f"{code}, {sum(len(answers) for _, answers in rows)} answers"]
        for name, options in _WAYS.items():
            run = partial(recall, rows, partial(blanks, language=code, **options))
            figures.append(f"{name} {run():.0%} in {timeit(run, number=1):.2f} s")
        print("; ".join(figures))


if __name__ == "__main__":
    main()
