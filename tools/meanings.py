"""Measures how many new words get a meaning, and how often a cue has a deck's own translation.

python -m tools.meanings FOLDER
"""

import csv
import re
import sys
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from cloze_addon.core.options import Options
from cloze_addon.core.vocabulary.glosses import SAME_WORD
from cloze_addon.dictionaries import Shelf
from cloze_addon.language import named
from cloze_addon.sources.meanings.installing import install
from cloze_addon.sources.meanings.lookup import Meanings
from cloze_addon.sources.text.portable import generate
from cloze_addon.sources.text.source import TextSource

_KNOWN, _CARDS = 2000, 300


def main() -> None:
    data = Path(sys.argv[1])
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        shelf = Shelf(Path(folder))
        for code in ("de", "fr", "ar"):
            language = named(code)
            install(shelf, data / f"dictionaries/wiktionary-{code}-en.stardict.tar.xz", language)
            known = frozenset(language.commonest(_KNOWN))
            options = Options(pattern="unknown", language=code, known=known, max_words=_CARDS)
            text = (data / f"sentences/{code}.txt").read_text("utf-8")
            notes = generate(
                [TextSource(text, options, look_up=Meanings(shelf.of(language)))]
            ).notes
            found = sum(bool(note.recipe.glosses) for note in notes)
            print(f"{code}: {found} of {len(notes)} new words have a meaning")
        _compare_with_deck(data / "decks/german_a1.tsv", Meanings(shelf.of(named("de"))))


def _compare_with_deck(path: Path, meanings: Meanings) -> None:
    """A hit is a cue that shares a word with the deck's translation of the word."""
    options = Options(pattern="target", language="de")
    hits: dict[bool, list[bool]] = {True: [], False: []}
    with path.open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    for row in rows:
        word, sentence, meaning, translation = row.values()
        for has_prompt, found in hits.items():
            prompt = translation if has_prompt else ""
            source = TextSource(sentence, replace(options, target=word), prompt=prompt)
            for note in generate([replace(source, look_up=meanings)]).notes[:1]:
                cues = " ".join(g.cue.replace(SAME_WORD, g.headword) for g in note.recipe.glosses)
                found.append(bool(_words(cues) & _words(meaning)))
    for has_prompt, found in hits.items():
        how = "with" if has_prompt else "without"
        print(f"deck, {how} translated sentences: {sum(found)} of {len(found)} cues hit")


def _words(text: str) -> set[str]:
    words = set(re.findall(r"[a-z]+", text.lower()))
    return words - {"to", "the", "a", "an"} or words


if __name__ == "__main__":
    main()
