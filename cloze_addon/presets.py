"""Presets: named sets of options, laid over the user's settings."""

from collections.abc import Mapping
from dataclasses import fields
from typing import Any

from .config import Config
from .core.options import Options
from .core.patterns.table import read_options

FACTS = "Facts"
FULL_LADDER = "Full ladder"
LIGHT = "Light"
TARGET_WORD = "Target word"
NEW_WORDS = "New words"
BY_HEART = "By heart"
OWN_BLANKS = "My own blanks"
LIGHT_CARDS = 4

Preset = Mapping[str, Any]

BUILT_IN: Mapping[str, Preset] = {
    FACTS: {"pattern": "facts"},
    FULL_LADDER: {},
    LIGHT: {"max_cards": LIGHT_CARDS},
    TARGET_WORD: {"pattern": "target"},
    NEW_WORDS: {"pattern": "unknown", "max_words": 40},
    BY_HEART: {"pattern": "recite", "phrase_step": True, "stanza_step": True, "stepwise": True},
    OWN_BLANKS: {"pattern": "by-hand"},
}
SUMMARIES = {
    FACTS: "Names, numbers and terms: one note a sentence.",
    FULL_LADDER: "Every word, then longer and longer chunks.",
    LIGHT: f"The {LIGHT_CARDS} best cards of each sentence.",
    TARGET_WORD: "One word or phrase, or else the bold words.",
    NEW_WORDS: "One card for each word that you do not know yet.",
    BY_HEART: "A poem or speech: phrases, then lines, then stanzas.",
    OWN_BLANKS: "Only the words that you click in the preview.",
}
# These describe the text, so they outlast a change of preset. So does `split`, unless set.
_OF_THE_TEXT = (
    "target",
    "title",
    "html",
    "convert_highlights",
    "language",
    "known",
    "speaker",
    "voice",
)


def all_presets(config: Config) -> dict[str, Preset]:
    """A preset that was saved under a name that a built-in one took later is listed beside it."""
    presets = dict(BUILT_IN)
    for name in sorted(config.presets, key=str.casefold):
        presets[f"{name} (saved)" if name in BUILT_IN else name] = config.presets[name]
    return presets


def default_options(config: Config) -> Options:
    return Options(
        mode=config.cloze_mode,
        min_size=config.min_size,
        max_size=config.max_size or None,
        convert_highlights=config.convert_highlights_to_cloze,
    )


def with_preset(options: Options, preset: Preset, config: Config) -> Options:
    """Raises OptionError for a saved preset that was broken by hand."""
    kept = {name: getattr(options, name) for name in _OF_THE_TEXT}
    defaults = default_options(config).to_mapping()
    return read_options({**defaults, "split": options.split, **preset, **kept})


def as_preset(options: Options) -> Preset:
    """Defaults are spelled out, so that a later change of the settings does not alter it."""
    defaults = {option.name: option.default for option in fields(Options) if option.name != "split"}
    values = defaults | options.to_mapping()
    return {name: value for name, value in values.items() if name not in _OF_THE_TEXT}
