"""Groups Chinese words by how alike they sound."""

import re
import unicodedata
from collections.abc import Iterator

_SYLLABLE = re.compile(r"([zcs]h|[bpmfdtnlgkhjqxrzcsyw]?)([aeiouv]+(?:(?:ng|n|r)(?![aeiouv]))?)")
_TONE_MARKS = dict.fromkeys(map(ord, "\u0304\u0301\u030c\u0300\u0306"))
# Sounds that learners mix up count as the first of their group.
_ALIKE = ("z zh j c ch q", "s sh x", "b p", "d t", "g k", "l n r", "h f")
_INITIALS = {initial: group[0] for group in _ALIKE for initial in group.split()}


def syllables(reading: str) -> list[tuple[str, str]]:
    """The initial and final of each syllable, whether tones are marks, digits or left out."""
    letters = unicodedata.normalize("NFKD", reading.casefold()).translate(_TONE_MARKS)
    first = re.split(r"[,;/，]", letters)[0]
    return _SYLLABLE.findall(first.replace("u\u0308", "v").replace("u:", "v"))


def sound_circles(reading: str) -> Iterator[str]:
    """Names shared with words that sound ever less alike, starting with tone alone."""
    parts = syllables(reading)
    if not parts:
        return
    exact = [initial + final for initial, final in parts]
    blurred = [(_INITIALS.get(i, i), f.replace("ng", "n").replace("v", "u")) for i, f in parts]
    rough = [initial + final for initial, final in blurred]
    yield "sound " + " ".join(exact)
    yield "like " + " ".join(rough)
    # Then one syllable differs in its initial or its final, and at last in both.
    for name, sounds, halves in (("sound", exact, parts), ("like", rough, blurred)):
        for at, (initial, final) in enumerate(halves):
            for half in (f"*{final}", f"{initial}*"):
                yield f"{name} " + " ".join([*sounds[:at], half, *sounds[at + 1 :]])
    if len(parts) > 1:
        for at in range(len(parts)):
            yield "sound " + " ".join([*exact[:at], "*", *exact[at + 1 :]])
