import json
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cloze_addon.config import Config, standard_shortcut
from cloze_addon.core.options import Mode
from tools import ROOT

DEFAULTS = json.loads((ROOT / "config.json").read_text(encoding="utf-8"))

json_values = st.recursive(
    st.none() | st.booleans() | st.integers(-2, 9) | st.floats() | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.text(max_size=2), inner),
    max_leaves=4,
)


def broken_keys(config):
    return [problem.key for problem in config.problems]


def test_config_json_holds_exactly_the_defaults():
    assert Config().to_stored() == DEFAULTS
    assert Config.from_stored(DEFAULTS) == Config.from_stored({}) == Config()
    assert Config.from_stored(DEFAULTS).problems == ()


def test_the_manual_lists_every_key():
    manual = (ROOT / "docs/settings.md").read_text(encoding="utf-8")
    assert [key for key in DEFAULTS if f"`{key}`" not in manual] == []


@pytest.mark.parametrize("key", DEFAULTS)
def test_every_key_is_checked(key):
    config = Config.from_stored({key: None})
    assert (config, broken_keys(config)) == (Config(), [key])


@pytest.mark.parametrize(
    ("key", "value"),
    [
        ("clozeMode", "both"),
        ("clozeMode", ["all"]),
        ("minSize", 0),
        ("minSize", True),
        ("minSize", "2"),
        ("maxSize", -1),
        ("maxSize", 2.5),
        ("maxSize", 10**30),
        ("tags", "one two"),
        ("tags", ["one", 2]),
        ("editorShortcut", "Ctrl+Banana"),
        ("editorShortcut", "Shift+M"),
        ("keepStudiedNotes", "false"),
        ("choiceTotalOptions", 99),
        ("blankMinDistractors", 4),
    ],
)
def test_a_broken_value_falls_back_alone(key, value):
    config = Config.from_stored({key: value, "deck": "Spanish"})
    assert (config, broken_keys(config)) == (Config(deck="Spanish"), [key])


@pytest.mark.parametrize(
    ("stored", "broken"),
    [
        ({"minSize": 4, "maxSize": 2}, ["maxSize"]),
        ({"minSize": "x", "maxSize": 2}, ["minSize"]),
        ({"editorShortcut": "Alt+Ctrl+k", "browserShortcut": "Ctrl+Alt+K"}, ["browserShortcut"]),
        ({"editorShortcut": "Ctrl+Alt+B"}, ["editorShortcut"]),
        ({"editorShortcut": "", "browserShortcut": ""}, []),
        ({"choiceTotalOptions": 2, "choiceMinDistractors": 3}, ["choiceMinDistractors"]),
    ],
)
def test_a_contradiction_resets_as_little_as_it_can(stored, broken):
    assert broken_keys(Config.from_stored(stored)) == broken


def test_a_problem_names_the_key_the_value_and_the_default():
    (problem,) = Config.from_stored({"clozeMode": "both"}).problems
    assert str(problem) == 'clozeMode cannot be "both", so the default, "sequential", is used.'


def test_one_broken_preset_spares_the_others():
    config = Config.from_stored({"presets": {"Poems": {"max_size": 3}, "Odd": 7}})
    assert config.presets["Poems"] == {"max_size": 3}
    assert broken_keys(config) == ["presets.Odd"]


def test_values_survive_being_stored():
    config = replace(Config(), cloze_mode=Mode.ALL, max_size=3, tags=("a", "b::c"))
    assert Config.from_stored(json.loads(json.dumps(config.to_stored()))) == config


@pytest.mark.parametrize(
    ("text", "standard"),
    [
        ("shift + ctrl + k", "Ctrl+Shift+K"),
        ("f8", "F8"),
        ("Ctrl++", "Ctrl++"),
        ("alt+pgup", "Alt+PgUp"),
        ("Alt+ß", "Alt+ß"),
        ("M", None),
        ("Ctrl+", None),
    ],
)
def test_shortcuts_have_one_spelling(text, standard):
    assert standard_shortcut(text) == standard


@given(st.dictionaries(st.sampled_from(sorted(DEFAULTS)), json_values))
def test_whatever_is_stored_gives_sound_settings(stored):
    mended = Config.from_stored(stored).to_stored()
    assert Config.from_stored(mended).problems == ()
