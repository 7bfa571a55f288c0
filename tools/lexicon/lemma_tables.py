"""Makes the tables of language/lemma_tables.py from simplemma 1.2's dictionaries.

pip install --no-deps --target FOLDER simplemma==1.2.0
python -m tools.lexicon.lemma_tables FOLDER WORDNET

WORDNET is the folder with verb.exc, whose irregular forms mend the English table.
"""

import lzma
import pickle
import sys
from collections import Counter
from itertools import takewhile
from operator import eq
from pathlib import Path

from cloze_addon.language import named
from cloze_addon.language.frequency import word_list
from cloze_addon.language.lemma_tables import FOLDER, LANGUAGES

# A form that is so much commoner than its lemma is another word: "putting" is not of "putt".
_LEAST_ZIPF_LEAD = 1.6
_COMMON_ZIPF = 4
_FORMS_OF_A_LEMMA = 4
_RUSSIAN = """ы> ах> ов> ам> ами> у> ы>а ах>а ами>а у>а и>я и>а и>ь ью>ь ях>я ях>ь ии>ия ия>ие ии>ие
ых>ый ые>ый ого>ый ой>ый ая>ый ую>ый ым>ый ых>ой ые>ой ого>ой ая>ой их>ий ие>ий ого>ий ой>ий ая>ий
л>ть ла>ть ли>ть ло>ть ет>ть ют>ть ит>ить ят>ить ится>иться ется>ться ются>ться уется>оваться
ует>овать уют>овать лся>ться лась>ться лись>ться лось>ться в>ть вшие>ть вший>ть
ен>ить ена>ить ено>ить ены>ить ан>ать ана>ать ано>ать аны>ать"""


def main() -> None:
    for code in LANGUAGES:
        path = Path(sys.argv[1], "simplemma/strategies/dictionaries/data", f"{code}.plzma")
        stored = pickle.loads(lzma.decompress(path.read_bytes()))
        entries = {form.decode(): lemma.decode() for form, lemma in stored.items()}
        entries = {form: _unless_odd(code, form, lemma) for form, lemma in entries.items()}
        entries |= _english_forms(Path(sys.argv[2]), entries) if code == "en" else {}
        entries |= _russian_forms(entries) if code == "ru" else {}
        lines = (_line(form, lemma) for form, lemma in entries.items())
        FOLDER.mkdir(exist_ok=True)
        packed = lzma.compress(b"".join(sorted(lines)), preset=9 | lzma.PRESET_EXTREME)
        (FOLDER / f"{code}.txt.xz").write_bytes(packed)


def _english_forms(wordnet: Path, entries: dict[str, str]) -> dict[str, str]:
    """The table takes "asked" and "taking" for words of their own, and lacks irregular forms."""

    def rows(name: str) -> list[list[str]]:
        return [line.split() for line in (wordnet / name).read_text().splitlines()]

    nouns, verbs = ({row[0] for row in rows(f"index.{part}")} for part in ("noun", "verb"))
    zipf = named("en").zipf
    regular = {
        form: verb
        for verb in sorted(verbs, key=lambda verb: (zipf(verb), verb))
        for form in (verb.removesuffix("e") + ending for ending in ("ed", "ing"))
        if entries.get(form, form) == form and form not in verbs and form != "evening"
        if 0 < zipf(form) < zipf(verb) + 0.5
    }
    forms = (row[:2] for part in ("noun", "verb") for row in rows(f"{part}.exc"))
    own = nouns | verbs
    return regular | {form: lemma for form, lemma in forms if form not in own and form.isalpha()}


def _russian_forms(entries: dict[str, str]) -> dict[str, str]:
    """Common forms that the table lacks, or takes for words of their own: "годы", "стояла"."""
    counts, rules = Counter(entries.values()), [rule.split(">") for rule in _RUSSIAN.split()]
    found = {}
    for form in word_list("ru").words:
        if entries.get(form, form) == form and counts[form] < _FORMS_OF_A_LEMMA:
            stems = ((form.removesuffix(old), new) for old, new in rules if form.endswith(old))
            lemmas = [stem + new for stem, new in stems if len(stem) > 1]
            if lemmas := [lemma for lemma in lemmas if counts[lemma] >= _FORMS_OF_A_LEMMA]:
                found[form] = max(lemmas, key=named("ru").zipf)
    return found


def _unless_odd(code: str, form: str, lemma: str) -> str:
    zipf = named(code).zipf
    is_odd = zipf(form) >= _COMMON_ZIPF and zipf(form) - max(zipf(lemma), 2.5) > _LEAST_ZIPF_LEAD
    return form if is_odd or lemma[:1].isdigit() else lemma


def _line(form: str, lemma: str) -> bytes:
    shared = sum(takewhile(bool, map(eq, form, lemma)))
    return f"{form}\t{len(form) - shared}\t{lemma[shared:]}\n".encode()


if __name__ == "__main__":
    main()
