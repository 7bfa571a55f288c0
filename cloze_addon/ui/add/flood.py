"""The warning before more cards are added than a person is likely to finish."""

from collections.abc import Callable
from math import ceil

from anki.collection import Collection
from anki.decks import DEFAULT_DECK_CONF_ID
from aqt.qt import QMessageBox, QWidget
from aqt.utils import MessageBox

from ...core.options import Options, Pattern
from ...presets import LIGHT_CARDS
from ...sync.wording import counted

FLOOD = 500


def new_cards_a_day(col: Collection, deck_name: str) -> int:
    """A deck that is yet to be made gets the default preset."""
    deck = col.decks.by_name(deck_name)
    if deck and deck.get("newLimit") is not None:
        return int(deck["newLimit"])
    preset = col.decks.get_config((deck or {}).get("conf", DEFAULT_DECK_CONF_ID))
    preset = preset or col.decks.get_config(DEFAULT_DECK_CONF_ID)
    assert preset is not None
    return int(preset["new"]["perDay"])


def can_be_lighter(options: Options) -> bool:
    has_chunks = options.pattern in (Pattern.LADDER, Pattern.SLIDING)
    return has_chunks and (options.max_cards is None or options.max_cards > LIGHT_CARDS)


def warn_of_flood(
    parent: QWidget,
    *,
    cards: int,
    per_day: int,
    add: Callable[[], object],
    lighten: Callable[[], object] | None,
) -> None:
    text = f"This adds {counted(cards, 'card')}. "
    if per_day:
        days = counted(ceil(cards / per_day), "day")
        text += f"At this deck's limit of {counted(per_day, 'new card')} a day, that is {days}."
    else:
        text += "This deck's limit is 0 new cards a day, so none will be shown until you raise it."
    answers = {"Add All": add}
    if lighten:
        text += f"\n\nLight keeps the {LIGHT_CARDS} best cards of each sentence."
        answers = {"Use Light": lighten, **answers}
    actions = list(answers.values())

    def on_answer(index: int) -> None:
        if index < len(actions):
            actions[index]()

    MessageBox(
        text,
        on_answer,
        parent,
        QMessageBox.Icon.Question,
        title="Multi-Word Cloze",
        buttons=[*answers, QMessageBox.StandardButton.Cancel],
    )
