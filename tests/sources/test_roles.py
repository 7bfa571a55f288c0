from dataclasses import astuple

import pytest

from cloze_addon.sources.roles import (
    guess_sentence_roles,
    guess_vocabulary_roles,
    sentence_warning,
    vocabulary_warning,
)

GLOSSARY = '<div class="glossary"><i>(noun, A Dictionary)</i> cat ' + "<span>猫が鳴く</span>" * 700
DECKS = {
    "Lapis": {
        "Expression": "猫",
        "ExpressionFurigana": "猫[ねこ]",
        "ExpressionReading": "ねこ",
        "ExpressionAudio": "[sound:a.mp3]",
        "SelectionText": "",
        "MainDefinition": GLOSSARY,
        "DefinitionPicture": "",
        "Sentence": "<b>猫[ねこ]</b>が 好[す]きです。",
        "SentenceEnglish": "I like cats.",
        "SentenceAudio": "[sound:b.mp3]",
        "Picture": '<img src="a.png">',
        "Glossary": GLOSSARY,
        "IsClickCard": "x",
        "IsAudioCard": "",
        "Frequency": "54",
        "MiscInfo": "Episode three of a series",
    },
    "Kaishi": {
        "Word": "食べる",
        "Word Reading": "たべる",
        "Word Meaning": "to eat",
        "Word Furigana": "食[た]べる",
        "Word Audio": "[sound:a.mp3]",
        "Sentence": "パンを<b>食べました</b>。",
        "Sentence Meaning": "I ate bread.",
        "Sentence Furigana": "パンを<b>食[た]べました</b>。",
        "Sentence Audio": "[sound:b.mp3]",
        "Notes": "",
        "Pitch Accent": "タベル",
        "Picture": '<img src="a.png">',
    },
    "Core": {
        "Core-Index": "12",
        "Vocabulary-Kanji": "猫",
        "Vocabulary-Kana": "ねこ",
        "Vocabulary-English": "cat",
        "Vocabulary-Pos": "Noun",
        "Expression": "<b>猫</b>が好きです。",
        "Reading": "<b>猫[ねこ]</b>が 好[す]きです。",
        "Sentence-Kana": "ねこ が すき です",
        "Sentence-English": "I like cats.",
        "Sentence-Clozed": "（　）が好きです。",
    },
    "German": {
        "word": "die Ansage, -n",
        "sentence": "Hören Sie auf die Ansagen.",
        "meaning": "announcement",
        "translation": "Listen to the announcements.",
    },
    "compounds": {
        "Wort": "perro",
        "Bedeutung": "Hund",
        "Beispielsatz": "El perro ladra.",
        "Satzübersetzung": "Der Hund bellt.",
    },
    "no names": {"A": "perro", "B": "dog", "C": "El perro ladra.", "D": "The dog is barking."},
    "English": {
        "Word": "brittle",
        "Definition": "hard but easily broken into pieces",
        "Example": "Old bones are brittle.",
        "IPA": "ˈbrɪtl",
    },
    "defined by the word": {
        "Word": "agree",
        "Meaning": "To agree is to think alike.",
        "Example": "They agree with me.",
    },
    "native is studied": {
        "word": "la ventana",
        "english_translation": "window",
        "example_sentence_english": "Please open the window.",
        "example_sentence_native": "Abre la ventana, por favor.",
        "Reading": "benˈtana",
    },
    "native is known": {
        "word": "window",
        "native": "ventana",
        "sentence_native": "Abre la ventana, por favor.",
        "sentence_english": "Please open the window.",
    },
    "no names, translation first": {
        "A": "perro",
        "B": "dog",
        "C": "The dog is barking.",
        "D": "El perro ladra.",
    },
    "Basic": {"Front": "Hund", "Back": "dog"},
}


@pytest.mark.parametrize(
    ("deck", "text", "prompt", "target"),
    [
        ("Lapis", "Sentence", "SentenceEnglish", "Expression"),
        ("Kaishi", "Sentence", "Sentence Meaning", "Word"),
        ("Core", "Expression", "Sentence-English", "Vocabulary-Kanji"),
        ("German", "sentence", "translation", "word"),
        ("compounds", "Beispielsatz", "Satzübersetzung", "Wort"),
        ("no names", "C", "D", "A"),
        ("English", "Example", "Definition", "Word"),
        ("defined by the word", "Example", "", "Word"),
        ("native is studied", "example_sentence_native", "example_sentence_english", "word"),
        ("native is known", "sentence_english", "sentence_native", "word"),
        ("no names, translation first", "D", "C", "A"),
        ("Basic", "Front", "Back", ""),
    ],
)
def test_the_fields_of_cloze_cards(deck, text, prompt, target):
    roles = guess_sentence_roles([DECKS[deck]])
    assert (roles.text, roles.prompt, roles.target) == (text, prompt, target)


@pytest.mark.parametrize(
    ("deck", "names"),
    [
        ("Lapis", "Expression,MainDefinition,ExpressionReading,,,,Sentence,SentenceEnglish"),
        ("Kaishi", "Word,Word Meaning,Word Reading,,,,Sentence,Sentence Meaning"),
        (
            "Core",
            (
                "Vocabulary-Kanji,Vocabulary-English,Vocabulary-Kana,Vocabulary-Pos,,,"
                "Expression,Sentence-English"
            ),
        ),
        ("German", "word,meaning,,,,,sentence,translation"),
        ("compounds", "Wort,Bedeutung,,,,,Beispielsatz,Satzübersetzung"),
        ("no names", "A,B,,,,,C,D"),
        ("English", "Word,Definition,IPA,,,,Example,"),
        (
            "native is studied",
            "word,english_translation,Reading,,,,example_sentence_native,example_sentence_english",
        ),
        ("native is known", "word,native,,,,,sentence_english,sentence_native"),
        ("Basic", "Front,Back,,,,,,"),
    ],
)
def test_the_fields_of_exercises(deck, names):
    assert ",".join(astuple(guess_vocabulary_roles([DECKS[deck]]))[:-2]) == names


def test_exercises_get_the_sound_of_the_word_and_not_of_its_sentence():
    roles = guess_vocabulary_roles([DECKS["Kaishi"]])
    assert (roles.audio, roles.picture) == ("Word Audio", "Picture")


@pytest.mark.parametrize(
    ("deck", "back"),
    [
        (
            "Lapis",
            (
                "ExpressionReading",
                "ExpressionAudio",
                "DefinitionPicture",
                "SentenceAudio",
                "Picture",
            ),
        ),
        ("Kaishi", ("Word Reading", "Word Meaning", "Word Audio", "Sentence Audio", "Picture")),
        ("Core", ("Vocabulary-Kana", "Vocabulary-English")),
        ("native is studied", ("Reading", "english_translation")),
        ("German", ("meaning",)),
        ("Basic", ()),
    ],
)
def test_reading_meaning_sounds_and_picture_go_to_the_back_but_no_glossary(deck, back):
    assert guess_sentence_roles([DECKS[deck]]).back == back


@pytest.mark.parametrize(
    ("fields", "starts_on_target"),
    [
        *((DECKS[deck], deck != "Basic") for deck in DECKS),
        ({"Front": "Ich <b>bin</b> da", "Back": "I am here"}, True),
        ({"Front": "Hund", "Back": "Der Hund bellt"}, True),
        ({"Front": "Ich bin da", "Back": "I am here"}, False),
    ],
)
def test_a_word_field_or_bold_words_ask_for_a_target(fields, starts_on_target):
    assert guess_sentence_roles([fields]).starts_on_target == starts_on_target


@pytest.mark.parametrize("deck", sorted(DECKS.keys() - {"Basic", "defined by the word"}))
def test_our_own_guesses_draw_no_warning(deck):
    sample = [DECKS[deck]]
    cloze, words = guess_sentence_roles(sample), guess_vocabulary_roles(sample)
    assert sentence_warning(sample, text=cloze.text, prompt=cloze.prompt, target=cloze.target) == ""
    assert vocabulary_warning(sample, word=words.word, meaning=words.meaning) == ""


@pytest.mark.parametrize(
    ("deck", "choice", "warning"),
    [
        ("Kaishi", {"text": "Sentence", "target": "Sentence Furigana"}, "hide all of it"),
        ("Kaishi", {"text": "Word", "target": "Word"}, "hide all of it"),
        ("Basic", {"text": "Front", "prompt": "Back"}, "single words"),
        ("Kaishi", {"text": "Sentence", "prompt": "Sentence Furigana"}, "show the answer"),
        ("Core", {"text": "Expression", "prompt": "Sentence-Kana"}, "by its sound"),
        ("Lapis", {"text": "Sentence", "prompt": "Glossary", "target": "Expression"}, "show the"),
        ("Lapis", {"text": "SentenceAudio"}, "no text"),
        ("German", {"text": "translation", "target": "word"}, "“sentence” as the sentence"),
        ("German", {"text": "sentence", "target": "meaning"}, "“word” as the word"),
        ("German", {"word": "word", "meaning": "meaning", "example": "translation"}, "“sentence”"),
        ("Lapis", {"word": "Expression", "meaning": "ExpressionFurigana"}, "the word itself"),
        ("Lapis", {"word": "Expression", "meaning": "ExpressionReading"}, "spells the word"),
        ("English", {"word": "Word", "meaning": "Example"}, "the word itself"),
    ],
)
def test_a_choice_that_hides_everything_or_shows_the_answer_is_pointed_out(deck, choice, warning):
    check = sentence_warning if "text" in choice else vocabulary_warning
    assert warning in check([DECKS[deck]], **choice)


@pytest.mark.parametrize(
    "note",
    [
        {"Front": "What is the capital of France?", "Back": "Paris"},
        {"Question": "How does warfarin act?", "Answer": "It inhibits an enzyme in the liver."},
        {
            "Front": "Name the three branches of the government of the United States.",
            "Back": "They are the legislative, the executive and the judicial branch.",
        },
    ],
)
def test_an_answer_is_never_the_prompt_of_its_question(note):
    question, answer = note
    roles = guess_sentence_roles([note])
    assert (roles.text, roles.prompt, roles.prompt_is_question) == (answer, question, True)
    assert "answers" in sentence_warning([note], text=question, prompt=answer)


def test_a_translated_question_is_no_answer():
    roles = guess_sentence_roles(
        [{"Front": "Wo ist der Bahnhof?", "Back": "Where is the station?"}]
    )
    assert (roles.text, roles.prompt, roles.prompt_is_question) == ("Front", "Back", False)
