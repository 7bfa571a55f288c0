import gzip
from pathlib import Path

import pytest

from cloze_addon.exercises.lexicon.wordnet import load_wordnet
from tools import wordnet_table

WORDNET_BASE = Path("/usr/share/wordnet")
TABLE = wordnet_table.DATA / "wordnet.txt.gz"


def test_the_table_is_small_and_comes_with_its_licence():
    assert TABLE.stat().st_size < 1_000_000
    assert "Princeton University" in (wordnet_table.DATA / "LICENSE-WordNet.txt").read_text()


@pytest.mark.skipif(not WORDNET_BASE.is_dir(), reason="needs Debian's wordnet-base")
def test_the_table_is_what_the_script_derives():
    is_same = gzip.decompress(TABLE.read_bytes()).decode() == wordnet_table.table(WORDNET_BASE)
    assert is_same, "Run python3 tools/wordnet_table.py"


@pytest.mark.parametrize(
    ("form", "pos", "lemma", "category"),
    [("children", "n", "child", "noun.person"), ("bought", "v", "buy", "verb.possession")],
)
def test_an_inflected_word_is_found(form, pos, lemma, category):
    wordnet = load_wordnet()
    (found,) = wordnet.lemmas(form, pos)
    assert (found.text, wordnet.category(found.senses[0])) == (lemma, category)
