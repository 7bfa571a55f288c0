"""Vocabulary and sentence notes as people really fill them in."""

import pytest

from cloze_addon.core.wanted import SourceNote
from cloze_addon.sources.vocabulary.fields import SentenceFields, VocabularyFields


def note(**fields):
    return SourceNote(1, "guid", fields)


@pytest.mark.parametrize(
    ("field", "reading"),
    [
        ("食[た]べ 物[もの]", "たべもの"),
        ("<b>食[た]べ</b> 物[もの][sound:a.mp3]", "たべもの"),
        (
            "<ruby>食<rp>(</rp><rt>た</rt><rp>)</rp></ruby>べ<ruby>物<rt>もの</rt></ruby>",
            "たべもの",
        ),
        ("橋[はし;o]", "はし"),
        ("朋友[péngyou]", "péngyou"),
        ("たべもの", "たべもの"),
        ("[fuːd]", "[fuːd]"),
    ],
)
def test_furigana_is_the_reading(field, reading):
    entry = VocabularyFields("W", "M", "R").read(note(W="食[た]べ 物[もの]", M="food", R=field))
    assert (entry.point.word, entry.point.reading) == ("食べ物", reading)


@pytest.mark.parametrize(
    ("example", "translation", "expected"),
    [
        ("他是我的朋友。<br>Tā shì wǒ de péngyou.", "He is my friend.", "He is my friend."),
        ("<div>他是我的朋友。</div><div>He is my friend.</div>", "", ""),
        ("<li>你好。<li>他是我的朋友。", "Hello.<br>He is my friend.", "He is my friend."),
    ],
)
def test_of_an_example_s_lines_the_one_with_the_word_is_used(example, translation, expected):
    fields = VocabularyFields("W", "M", example="E", example_translation="T")
    own = fields.read(note(W="朋友", M="friend", E=example, T=translation)).example
    assert (own.text, own.translation) == ("他是我的朋友。", expected)


def test_a_translation_does_not_repeat_its_sentence():
    read = SentenceFields("Front", "Back").read(
        note(Front="我很好。", Back="我很好。<br>I'm fine.")
    )
    assert (read.text, read.translation) == ("我很好。", "I'm fine.")


JITENDEX = """<div style="text-align: left;" class="yomitan-glossary"><ol>
<li data-dictionary="Jitendex"><i>(★, Jitendex)</i> <span><div data-sc-content="sense-group">
<span data-sc-class="tag" data-sc-content="part-of-speech-info" title="Ichidan verb">1-dan</span>
<div data-sc-content="sense"><ul data-sc-content="glossary"><li>to eat</li><li>to dine</li></ul>
<div data-sc-content="example-sentence">パンを食べる。 I eat bread.</div></div>
<div data-sc-content="sense"><ul data-sc-content="glossary"><li>to live on</li></ul></div></div>
<div data-sc-content="attribution"><a>JMdict</a></div></span></li>
<li data-dictionary="Other"><ul data-sc-content="glossary"><li>to munch</li></ul></li>
<style>.yomitan-glossary { color: red }</style></ol></div>"""


@pytest.mark.parametrize(
    ("field", "meaning"),
    [
        (JITENDEX, "to eat, to dine; to live on"),
        (
            (
                '<div style="text-align: left;"><i>(v1, JMdict (English))</i> '
                "<ul><li>to eat</li><li>to dine</li></ul></div>"
            ),
            "to eat; to dine",
        ),
        (
            (
                '<div class="yomitan-glossary"><ol><li data-dictionary="A"><i>(v1, A)</i> to eat | '
                'to dine</li><li data-dictionary="A"><i>(A)</i> to live on</li>'
                '<li data-dictionary="B"><i>(B)</i> 口に入れる</li></ol></div>'
            ),
            "to eat; to dine; to live on",
        ),
        (
            (
                '<div class="yomitan-glossary"><i>(v, Wiktionary)</i> '
                '<ol data-sc-content="glosses">'
                '<li><div><div data-sc-content="tags">vt</div>to eat <i>(food)</i><details>'
                "<summary>1 example</summary>Ich esse.</details></div></li></ol>"
                '<div data-sc-content="backlink"><a>Wiktionary</a></div></div>'
            ),
            "to eat (food)",
        ),
        ("<i>(formal)</i> to dine", "(formal) to dine"),
    ],
)
def test_of_a_yomitan_glossary_only_the_first_dictionary_s_senses_are_read(field, meaning):
    assert VocabularyFields("W", "M").read(note(W="食べる", M=field)).point.meaning == meaning


def test_a_glossary_gives_the_part_of_speech():
    assert VocabularyFields("W", "M").read(note(W="食べる", M=JITENDEX)).point.pos == "verb"
