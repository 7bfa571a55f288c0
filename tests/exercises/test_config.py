import subprocess
import sys

import pytest

from cloze_addon import exercises
from cloze_addon.core.errors import ClozeError
from cloze_addon.exercises import FillBlankConfig, MultipleChoiceConfig, ReorderConfig
from tools import ROOT


@pytest.mark.parametrize(
    ("config", "values", "blamed"),
    [
        (MultipleChoiceConfig, {"total_options": 1}, "total_options"),
        (MultipleChoiceConfig, {"total_options": 9}, "total_options"),
        (MultipleChoiceConfig, {"total_options": "4"}, "total_options"),
        (MultipleChoiceConfig, {"min_distractors": 4}, "min_distractors"),
        (MultipleChoiceConfig, {"min_distractors": 3, "max_distractors": 2}, "max_distractors"),
        (FillBlankConfig, {"total_options": 2, "min_distractors": 2}, "min_distractors"),
        (FillBlankConfig, {"min_distractors": True}, "min_distractors"),
        (ReorderConfig, {"shuffle_chunks": "no"}, "shuffle_chunks"),
    ],
)
def test_contradictory_values_are_refused_by_name(config, values, blamed):
    with pytest.raises(ClozeError, match=f"setting {blamed} is"):
        config(**values)


def test_every_public_name_can_be_imported():
    assert [getattr(exercises, name).__name__ for name in exercises.__all__] == exercises.__all__


def test_importing_the_config_loads_no_generator():
    code = "import sys, cloze_addon.exercises; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True).split()
    names = {name.rpartition(".")[2] for name in loaded if ".exercises." in name}
    assert names == {"config"}
