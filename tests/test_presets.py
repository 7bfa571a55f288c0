from dataclasses import replace

import pytest

from cloze_addon import api, presets
from cloze_addon.config import Config
from cloze_addon.core.options import Options


@pytest.mark.parametrize("name", presets.BUILT_IN)
def test_a_preset_leaves_what_describes_the_text(name):
    options = Options(title="T", language="de", speaker="Faust", known=["Haus"], max_size=2)
    chosen = presets.with_preset(options, presets.BUILT_IN[name], Config())
    assert (chosen.title, chosen.language, chosen.speaker) == ("T", "de", "Faust")
    assert (chosen.known, chosen.max_size) == ({"Haus"}, None)
    assert presets.with_preset(options, presets.as_preset(chosen), Config()) == chosen
    assert presets.SUMMARIES[name]


def test_a_saved_preset_outlives_a_built_in_one_of_its_name():
    mine = {"passage": True, "max_cards": 3}
    listed = presets.all_presets(replace(Config(), presets={"By heart": mine, "Passage": mine}))
    assert listed["By heart"]["pattern"] == "recite"
    assert listed["By heart (saved)"] == listed["Passage"] == mine


def test_known_words_are_never_stored():
    assert Options(known=["secret"]).to_mapping() == {}


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"language": "German"}, "a code such as"),
        ({"known": "word"}, "list of words"),
        ({"target": [1]}, "list of words"),
        ({"lines_per_card": 0}, "lines_per_card"),
    ],
)
def test_bad_options_name_their_cause(options, cause):
    with pytest.raises(api.ClozeError, match=cause):
        api.generate("a b c", **options)


def test_an_option_that_only_one_pattern_has_asks_for_it():
    assert api.generate("a b\nc d", lines_per_card=2) == ["{{c1::a b}}<br>{{c1::c d}}"]
    assert api.generate("a b", lines_per_card=1) == api.generate("a b")
