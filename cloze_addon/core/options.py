"""What to hide and how: the options of the API, the command and the dialog."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, fields
from enum import StrEnum
from typing import Any, Self, TypeVar

from .errors import OptionError
from .text.markup import storable

AUTO = "auto"
_MOST = 1_000_000


class Mode(StrEnum):
    ALL = "all"
    SEQUENTIAL = "sequential"


class Hint(StrEnum):
    NONE = "none"
    FIRST_LETTERS = "first-letters"
    LENGTH = "length"


class Ask(StrEnum):
    """What the front of a card leaves for the learner to give."""

    WORD = "word"
    # The word stands highlighted in its sentence.
    MEANING = "meaning"
    # The sentence is played, and its hidden words are asked.
    SOUND = "sound"


class Split(StrEnum):
    AUTO = "auto"
    NONE = "none"
    LINES = "lines"
    SENTENCES = "sentences"


Member = TypeVar("Member", bound=StrEnum)


def choose(kind: type[Member], value: object) -> Member:
    """The member of `kind` that `value` names."""
    try:
        return kind(str(value))
    except ValueError:
        raise OptionError(
            f"The option {kind.__name__.lower()} must be one of {', '.join(kind)}, not {value!r}."
        ) from None


@dataclass(frozen=True, slots=True)
class Options:
    """Notes store only the options that differ from these defaults, so they never change."""

    mode: Mode = Mode.SEQUENTIAL
    pattern: str = "ladder"
    min_size: int = 1
    max_size: int | None = None
    max_cards: int | None = None
    # Several are given as a list, and kept a line each.
    target: str = ""
    hint: Hint = Hint.NONE
    split: Split = Split.AUTO
    html: bool = False
    convert_highlights: bool = True
    passage: bool = False
    title: str = ""
    context_lines: int = 2
    type_in: bool = False
    stepwise: bool = False
    language: str = AUTO
    max_words: int | None = None
    lines_per_card: int = 1
    speaker: str = ""
    # The steps below and above a whole line, when reciting.
    phrase_step: bool = False
    stanza_step: bool = False
    # Whether the patterns that ask vocabulary look their words up.
    meanings: bool = True
    ask: Ask = Ask.WORD
    # The locale of one of Anki's voices, such as "de_DE", which reads the back aloud.
    voice: str = ""
    # It only guides the choice of new blanks, so it is neither stored nor compared.
    known: frozenset[str] = field(default=frozenset(), compare=False, repr=False)

    def __post_init__(self) -> None:
        if not isinstance(self.target, str):
            object.__setattr__(self, "target", "\n".join(_words("target", self.target)))
        if not isinstance(self.known, frozenset):
            object.__setattr__(self, "known", frozenset(_words("known", self.known)))
        for option in _STORED:
            value, default = getattr(self, option.name), option.default
            if isinstance(default, StrEnum):
                object.__setattr__(self, option.name, choose(type(default), value))
            elif not isinstance(default, bool | str):
                if value is not default:
                    _check_count(option.name, value)
            elif not isinstance(value, type(default)):
                expected = "text" if isinstance(default, str) else "true or false"
                raise OptionError(f"The option {option.name} must be {expected}, not {value!r}.")
            elif isinstance(value, str):
                object.__setattr__(self, option.name, storable(value))
        if self.language != AUTO and not _is_code(self.language):
            raise OptionError(
                f'The language must be "{AUTO}" or a code such as "de", not {self.language!r}.'
            )
        if self.voice and not self.voice.replace("_", "").replace("-", "").isalnum():
            raise OptionError(f'The voice must be a locale such as "de_DE", not {self.voice!r}.')
        if self.max_size is not None and self.max_size < self.min_size:
            raise OptionError(
                f"The size range is empty: the smallest size ({self.min_size}) "
                f"is above the largest ({self.max_size})."
            )

    @classmethod
    def from_mapping(cls, values: Mapping[str, Any]) -> Self:
        """Options from names and plain values. None stands for the default."""
        names = [option.name for option in fields(cls)]
        for name in values:
            if name not in names:
                raise OptionError(f"There is no option {name!r}. Use {', '.join(names)}.")
        return cls(**{name: value for name, value in values.items() if value is not None})

    def to_mapping(self) -> dict[str, Any]:
        """The options that differ from the defaults, as plain values."""
        return {
            option.name: value.value if isinstance(value, StrEnum) else value
            for option in _STORED
            if (value := getattr(self, option.name)) != option.default
        }


_STORED = [option for option in fields(Options) if option.compare]


def _words(name: str, value: object) -> list[str]:
    words = list(value) if isinstance(value, Iterable) and not isinstance(value, str) else [None]
    if not all(isinstance(word, str) for word in words):
        raise OptionError(f"The option {name} must be a list of words.")
    return list(map(str, words))


def _is_code(language: str) -> bool:
    from ..language import is_code  # Anki loads this module at every start

    return is_code(language)


def _check_count(name: str, value: object) -> None:
    least = 0 if name == "context_lines" else 1
    if not isinstance(value, int) or isinstance(value, bool) or not least <= value <= _MOST:
        raise OptionError(
            f"The option {name} must be a whole number from {least} to {_MOST:,}, not {value!r}."
        )
