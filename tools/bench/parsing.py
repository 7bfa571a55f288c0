"""Parsing stays linear on markup that is never closed."""

from contextlib import suppress
from functools import partial
from pathlib import Path

from cloze_addon import api

from .timing import ratio, seconds

_FLOODS = (
    *("<a ", "<a x='", "<b>", "<!--", "<p>", "<td>", "<ruby>", "&", "&#", " ", "<br>", "\n"),
    *(
        "{",
        "{{c1::",
        "}}",
        "==",
        "== ",
        "`",
        "` ``",
        "```\n",
        r"\(",
        "$",
        "$ ",
        "[",
        "字[",
        "(",
        "-",
    ),
)
_SMALL = 20_000
_ROUNDS = 2


def measure(folder: Path) -> list[str]:
    """Takes no data."""
    results = []
    for flood in _FLOODS:
        for options in ({}, {"pattern": "marked"}, {"split": "sentences"}):
            small, large = (
                min(seconds(partial(_parse, flood * count, options)) for _ in range(_ROUNDS))
                for count in (_SMALL, 10 * _SMALL)
            )
            results.append((large / small, large, small, f"{flood!r} {options or ''}".strip()))
    _, large, small, worst = max(results)
    what = f"Ten times the input, worst of {len(results)} floods ({worst})"
    return [ratio(what, large, small, "about 10")]


def _parse(flood: str, options: dict[str, str]) -> None:
    with suppress(api.ClozeError):
        api.generate("{one} two" + flood, html=True, max_size=1, **options)
