"""What a card says about the meaning of the word that it asks."""

import re
from collections.abc import Sequence
from typing import NamedTuple, Protocol

from ..cloze.writer import inert_html
from ..text.clozes import find_clozes, splice
from ..text.markup import text_to_html
from ..text.notation import plain_text

# In a cue, it stands for a sense that is the word itself: "transition" for French.
SAME_WORD = "the same word"
# What a card calls the dictionary that the learner's own vocabulary notes make.
OWN_NOTES = "Your notes"
QUESTION = '<div class="meaning">What does the marked word mean?</div>'
# What we put before the source's own prompt and back. None of them holds another div.
_ADDED = re.compile(r'\A(?:<div class="(?:headword|meaning|senses|listen)">.*?</div>)+')
_MOVED_PROMPT = re.compile(r'\A<blockquote class="translation">(.*?)</blockquote>', re.DOTALL)


class Asked(NamedTuple):
    """A word that a note hides."""

    headword: str
    form: str
    # In Universal Dependencies' terms. Empty if it is not known.
    word_class: str = ""
    # What the sentence has above its first letters, if anything.
    reading: str = ""


class Gloss(NamedTuple):
    """All of it is plain text. A note stores it, so that no later update looks the word up."""

    # The headword of the `Asked`, by which it is found again.
    word: str
    # The dictionary form, as the dictionary writes it.
    headword: str
    # For the front: short, and without the word itself.
    cue: str
    senses: Sequence[str] = []
    # The reading or the gender.
    grammar: str = ""
    dictionary: str = ""


class LookUp(Protocol):
    @property
    def has_dictionary(self) -> bool: ...

    def gloss(self, asked: Asked, translation: str = "") -> Gloss | None:
        """The sense that the sentence's `translation` names comes first."""

    def forms(self, word: str) -> Sequence[str]:
        """The dictionary forms that the user's dictionaries give for an inflected one."""


def cue_html(glosses: Sequence[Gloss]) -> str:
    return "".join(f'<div class="meaning">{_html(each.cue)}</div>' for each in glosses if each.cue)


def entry_html(gloss: Gloss) -> str:
    grammar = f" <small>{_html(gloss.grammar)}</small>" if gloss.grammar else ""
    lines = [_html(sense) for sense in gloss.senses or [gloss.cue] if sense]
    if gloss.dictionary:
        lines.append(f"<small>{_html(gloss.dictionary)}</small>")
    senses = f'<div class="senses">{"<br>".join(lines)}</div>' if lines else ""
    return f'<div class="headword">{_html(gloss.headword)}{grammar}</div>{senses}'


def moved_to_back(prompt: str) -> str:
    """A translation would answer a card that asks for a meaning."""
    return f'<blockquote class="translation">{prompt}</blockquote>' if prompt else ""


def as_the_source_gave(prompt: str, back: str) -> tuple[str, str]:
    """A note's Prompt and Back Extra, without what was added for its word or its sound."""
    prompt, back = _ADDED.sub("", prompt), _ADDED.sub("", back)
    moved = _MOVED_PROMPT.match(back)
    return (moved[1], back[moved.end() :]) if moved else (prompt, back)


def with_answers_shown(text: str) -> str:
    """Each cloze gets its own answer as its hint, so that Anki marks the word and hides nothing."""
    edits = []
    for cloze in find_clozes(text):
        answer = plain_text(text[cloze.answer_start : cloze.answer_end])
        edits.append((cloze.answer_end, cloze.end, f"::{_html(answer).replace(':', '&#58;')}}}}}"))
    return splice(text, edits)


def _html(text: str) -> str:
    # A dictionary's brackets are no readings, sounds or formulas.
    return inert_html(text_to_html(text.replace("[", "(").replace("]", ")")), html=True)
