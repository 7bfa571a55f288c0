"""Scores `api.split_words` against gold word splits: python -m tools.word_f1 DATA_FOLDER

A word counts when both its ends are right, over letters and digits only. With --package, the
code and libraries come from a built .ankiaddon. The exit status is 1 if a set misses its floor.
"""

import argparse
import importlib
import json
import sys
import tempfile
import zipfile
from collections.abc import Callable, Iterable
from itertools import accumulate, pairwise
from pathlib import Path

FLOORS = {"zh_gsdsimp": 79, "zh_pud": 75, "ja_gsd_bunsetsu": 83, "th_pud": 71}

Split = Callable[[str], list[str]]


def word_spans(words: Iterable[str]) -> set[tuple[int, int]]:
    lengths = (sum(letter.isalnum() for letter in word) for word in words)
    return set(pairwise(accumulate(filter(None, lengths), initial=0)))


def f1(gold_file: Path, split: Split) -> float:
    """The score, out of 100, on a file with a JSON object of `text` and `words` on each line."""
    right = total = 0
    for line in gold_file.read_bytes().splitlines():
        sentence = json.loads(line)
        gold, found = word_spans(sentence["words"]), word_spans(split(sentence["text"]))
        right += len(gold & found)
        total += len(gold) + len(found)
    return 200 * right / total


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="holds gold/*.jsonl")
    parser.add_argument("--package", type=Path, help="an .ankiaddon to measure")
    arguments = parser.parse_args()
    gold_files = {name: arguments.folder / "gold" / f"{name}.jsonl" for name in FLOORS}
    if missing := [str(path) for path in gold_files.values() if not path.is_file()]:
        parser.error(f"missing {', '.join(missing)}")
    with tempfile.TemporaryDirectory() as unpacked:
        if arguments.package:
            with zipfile.ZipFile(arguments.package) as package:
                package.extractall(unpacked)
        sys.path.insert(0, unpacked if arguments.package else str(Path(__file__).parents[1]))
        split = importlib.import_module("cloze_addon.api").split_words
        scores = {name: f1(path, split) for name, path in gold_files.items()}
    for name, score in scores.items():
        print(f"{name:16} F1 {score:.1f} (floor {FLOORS[name]})")
    return int(any(score < FLOORS[name] for name, score in scores.items()))


if __name__ == "__main__":
    sys.exit(main())
