"""When two texts look the same to a learner."""

import re
import unicodedata

_UNSEEN = re.compile(r"[\s\u200b-\u200f\ufeff.,;:!?'\"’()。、-]+")


def appearance(text: str) -> str:
    """Equal for texts that differ only in case, width, spacing or punctuation."""
    folded = unicodedata.normalize("NFKC", text).casefold()
    return _UNSEEN.sub("", folded) or folded
