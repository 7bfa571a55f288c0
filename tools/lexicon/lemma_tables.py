"""Makes the tables of language/lemma_tables.py from simplemma 1.2's dictionaries.

pip install --no-deps --target FOLDER simplemma==1.2.0
python -m tools.lexicon.lemma_tables FOLDER WORDNET

WORDNET is the folder with verb.exc, whose irregular forms mend the English table.
"""

import lzma
import pickle
import sys
from itertools import takewhile
from operator import eq
from pathlib import Path

from cloze_addon.language import named
from cloze_addon.language.lemma_tables import FOLDER, LANGUAGES

# A form that is so much commoner than its lemma is another word: "putting" is not of "putt".
_LEAST_ZIPF_LEAD = 1.6
_COMMON_ZIPF = 4


def main() -> None:
    for code in LANGUAGES:
        path = Path(sys.argv[1], "simplemma/strategies/dictionaries/data", f"{code}.plzma")
        stored = pickle.loads(lzma.decompress(path.read_bytes()))
        entries = {form.decode(): lemma.decode() for form, lemma in stored.items()}
        entries |= _irregular_forms(Path(sys.argv[2])) if code == "en" else {}
        lines = (_line(code, form, lemma) for form, lemma in entries.items())
        FOLDER.mkdir(exist_ok=True)
        packed = lzma.compress(b"".join(sorted(lines)), preset=9 | lzma.PRESET_EXTREME)
        (FOLDER / f"{code}.txt.xz").write_bytes(packed)


def _irregular_forms(wordnet: Path) -> dict[str, str]:
    """Without those that are nouns or verbs of their own, such as "saw" and "building"."""

    def rows(name: str) -> list[list[str]]:
        return [line.split() for line in (wordnet / name).read_text().splitlines()]

    own = {row[0] for part in ("noun", "verb") for row in rows(f"index.{part}")}
    forms = (row[:2] for part in ("noun", "verb") for row in rows(f"{part}.exc"))
    return {form: lemma for form, lemma in forms if form not in own and form.isalpha()}


def _line(code: str, form: str, lemma: str) -> bytes:
    zipf = named(code).zipf
    is_odd = zipf(form) >= _COMMON_ZIPF and zipf(form) - max(zipf(lemma), 2.5) > _LEAST_ZIPF_LEAD
    if is_odd or lemma[:1].isdigit():
        lemma = form
    shared = sum(takewhile(bool, map(eq, form, lemma)))
    return f"{form}\t{len(form) - shared}\t{lemma[shared:]}\n".encode()


if __name__ == "__main__":
    main()
