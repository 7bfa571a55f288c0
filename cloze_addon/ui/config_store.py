"""Reads and saves the settings, which Anki keeps in the add-on's meta.json."""

from collections.abc import Mapping
from typing import Any

from aqt.main import AnkiQt

from ..config import Config


def load_config(mw: AnkiQt) -> Config:
    """The settings as they are now. Broken values are defaults, listed in `problems`."""
    return Config.from_stored(_stored(mw))


def save_config(mw: AnkiQt, config: Config) -> None:
    """Keys that we do not know, such as a newer release's, are kept."""
    mw.addonManager.writeConfig(__name__, _stored(mw) | config.to_stored())


def recall(mw: AnkiQt, window: str, subject: str) -> Mapping[str, Any]:
    """What `remember` was last given, or nothing. The user may have edited it."""
    return load_config(mw).remembered.get(f"{window}/{subject}", {})


def remember(mw: AnkiQt, window: str, subject: str, choices: Mapping[str, Any]) -> None:
    """Keep a window's choices, as plain JSON values, for its next use on this subject."""
    remembered = {**load_config(mw).remembered, f"{window}/{subject}": dict(choices)}
    mw.addonManager.writeConfig(__name__, _stored(mw) | {"rememberedChoices": remembered})


def _stored(mw: AnkiQt) -> dict[str, Any]:
    try:
        return mw.addonManager.getConfig(__name__) or {}
    except (TypeError, ValueError):  # a hand edit left something that is no JSON object
        return {}
