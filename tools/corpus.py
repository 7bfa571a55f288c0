"""Makes cards of real sentences and field values, and has Anki's renderer judge them.

    python3 tools/dev.py corpus FOLDER [--every-note]

It reads FOLDER/sentences/*.txt, a sentence a line, and FOLDER/decks/*.jsonl, whose `value`s are
field HTML. It also checks the blanks that a budget picks.
"""

import argparse
import json
import random
import re
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from html import escape
from pathlib import Path

from anki.collection import Collection

from cloze_addon import api
from tools.judge_cards import faults

# Judging every note takes ten times as long.
_NOTES_JUDGED = 4
_MOST_POOR_CARDS = 0.02


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--every-note", action="store_true", help="and not a seeded sample")
    arguments = parser.parse_args()
    counts: Counter[str] = Counter()
    chance = random.Random(1)
    with tempfile.TemporaryDirectory() as scratch:
        col = Collection(str(Path(scratch, "collection.anki2")))
        for place, text, is_html in _sources(arguments.folder):
            counts["sources"] += 1
            try:
                api.add_text(col, text, deck="Corpus", html=is_html, split="none")
            except api.ClozeError as error:
                counts[f"skipped ({error})"] += 1
                continue
            note_ids = list(col.find_notes(""))
            counts["notes"] += len(note_ids)
            if not arguments.every_note:
                note_ids = chance.sample(note_ids, min(_NOTES_JUDGED, len(note_ids)))
            for note_id in note_ids:
                counts["notes judged"] += 1
                for fault in faults(col.get_note(note_id), text if is_html else escape(text)):
                    counts["faults"] += 1
                    print(f"{place}: {fault}")
            col.undo()
        col.close()
    counts["faults"] += sum(not _budget_is_good(path) for path in _budget_files(arguments.folder))
    for name in dict.fromkeys([*counts, "faults"]):
        print(f"{counts[name]:>9,} {name}")
    return int(bool(counts["faults"]) or not counts["notes judged"])


def _budget_files(folder: Path) -> list[Path]:
    paths = (folder / "sentences" / f"{language}.txt" for language in ("en", "de", "fr"))
    return [path for path in paths if path.is_file()]


def _budget_is_good(path: Path) -> bool:
    """With four cards a sentence, few should hide only the file's commonest words."""
    text = path.read_text(encoding="utf-8")
    counts = Counter(
        word.casefold() for line in text.splitlines() for word in api.split_words(line)
    )
    common = {word for word, _ in counts.most_common(20)}
    answers = re.findall(
        r"::(.*?)\}\}", "\n".join(api.generate(text, max_cards=4, mode="sequential"))
    )
    poor = sum(common.issuperset(api.split_words(answer.casefold())) for answer in answers)
    print(
        f"{path.name}: {poor / len(answers):.2%} of {len(answers):,} cards hide only common words"
    )
    return poor <= _MOST_POOR_CARDS * len(answers)


def _sources(folder: Path) -> Iterator[tuple[str, str, bool]]:
    for path in sorted((*folder.glob("decks/*.jsonl"), *folder.glob("sentences/*.txt"))):
        with path.open(encoding="utf-8") as file:
            for number, line in enumerate(file, 1):
                is_html = path.suffix == ".jsonl"
                text = json.loads(line)["value"] if is_html else line.strip()
                yield f"{path.name}:{number}", text, is_html


if __name__ == "__main__":
    sys.exit(main())
