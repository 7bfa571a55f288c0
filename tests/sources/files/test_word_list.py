import pytest

from cloze_addon.sources.files.decoding import UnreadableFileError
from cloze_addon.sources.files.word_list import read_word_list


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.txt", "gehen\r\n\r\n Haus \r\ngehen"),
        ("a.csv", "gehen\nHaus\n"),
        ("a.csv", "Morph Lemma\ngehen\nHaus\n"),
        ("a.csv", "Morph-Lemma,Morph-Inflection,Occurrence\ngehen,ging,3\nHaus,Häuser,1\n"),
        ("a.txt", "Morph-Inflection;Morph-Lemma\nging;gehen\nHäuser;Haus\n"),
        ("a.csv", "id,meaning,word\n1,to go,gehen\n2,house,Haus\n"),
        ("a.txt", "1\tgehen\t900\n2\tHaus\t800\n"),
    ],
)
def test_the_words_are_found(tmp_path, name, text):
    (tmp_path / name).write_bytes(text.encode("utf-8-sig"))
    assert read_word_list(tmp_path / name) == {"gehen", "Haus"}


@pytest.mark.parametrize("text", ["", "1\n2\n", "Morph-Lemma\n"])
def test_a_list_without_words_is_refused(tmp_path, text):
    (tmp_path / "a.csv").write_text(text)
    with pytest.raises(UnreadableFileError, match="has no word"):
        read_word_list(tmp_path / "a.csv")
