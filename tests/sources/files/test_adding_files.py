import pytest

from cloze_addon import api
from cloze_addon.core.text.notation import plain_text
from cloze_addon.sources.files.document import InputFile
from cloze_addon.sources.files.formats import read_document
from tests.sources.files.srt import srt


def saved(path, text):
    path.write_text(text, encoding="utf-8")
    return path


def fields(col, name):
    return [plain_text(col.get_note(each)[name]) for each in sorted(col.find_notes("Text:_*"))]


def test_the_back_names_the_film_and_the_time_and_no_path(col, tmp_path):
    film = saved(tmp_path / "Der Film.de.srt", srt((75, 77, "Komm her.")))
    english = saved(tmp_path / "other.srt", srt((75, 77, "Come here.")))
    report = api.add_file(col, film, deck="A", prompt_file=english, target="her")
    assert report.created == 1
    assert fields(col, "Back Extra") == ["Der Film · 0:01:15"]
    assert fields(col, "Prompt") == ["Come here."]
    assert [each.name for each in api.card_sets(col)] == ["Der Film"]
    assert not any(tmp_path.name in row for row in col.db.list("select flds from notes"))
    assert api.add_file(col, film, deck="A", prompt_file=english, target="her").created == 0


def test_a_table_is_added_with_the_dialogs_guesses(col, tmp_path):
    rows = "word,sentence,translation\nHund,Der Hund bellt.,The dog barks.\nKatze,,The cat.\n"
    report = api.add_file(col, saved(tmp_path / "a.csv", rows), deck="A", pattern="target")
    assert [notice.subject for notice in report.skipped] == ["line 3"]
    assert fields(col, "Prompt") == ["The dog barks."]
    assert col.find_notes('"Text:Der {{c1::Hund}} bellt."')


def test_a_choice_that_is_for_another_format_is_refused(col, tmp_path):
    text = saved(tmp_path / "a.txt", "Komm her.")
    with pytest.raises(api.ClozeError, match="“prompt file” is only for subtitles"):
        api.add_file(col, text, deck="A", prompt_file=text)


@pytest.mark.parametrize(
    ("name", "text", "kind"),
    [
        ("a.txt", "Komm her.\n\nGeh weg.", "text"),
        ("a.txt", "Komm her.\tCome here.", "table"),
        ("a.txt", srt("Komm her."), "subtitles"),
    ],
)
def test_the_kind_of_a_file_goes_by_its_contents(tmp_path, name, text, kind):
    document = read_document(InputFile.at(saved(tmp_path / name, text)))
    assert (document.kind, document.sample.splitlines()[0]) == (kind, "Komm her.")
