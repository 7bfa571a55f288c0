"""Writes the frequency lists from wordfreq's: python -m tools.lexicon.frequency_lists"""

import gzip

import wordfreq

from cloze_addon.language import named
from cloze_addon.language.frequency import LISTS_FOLDER
from cloze_addon.language.traits import all_traits

# Languages with full support keep all their words.
IN_FULL = {"en", "de", "fr", "es", "pt", "it", "ru", "zh", "ja", "ko"}
MOST_WORDS = 25_000


def list_text(code: str) -> str:
    seen: set[str] = set()
    lines = []
    for equally_common in wordfreq.get_frequency_list(code, "small"):
        words = {named(code).fold(word) for word in equally_common if is_word(word)} - seen
        seen |= words
        lines.append(" ".join(sorted(words)))
        if len(seen) >= MOST_WORDS and code not in IN_FULL:
            break
    return "\n".join(lines) + "\n"


def is_word(token: str) -> bool:
    return token[0].isalpha() and not any(letter.isdigit() for letter in token)


def main() -> None:
    for code in sorted(all_traits().keys() & wordfreq.available_languages("small")):
        packed = gzip.compress(list_text(code).encode(), mtime=0)
        (LISTS_FOLDER / f"{code}.txt.gz").write_bytes(packed)
        print(f"{code}: {len(packed):,} bytes")


if __name__ == "__main__":
    main()
