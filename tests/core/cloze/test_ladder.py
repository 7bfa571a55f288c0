from dataclasses import FrozenInstanceError

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cloze_addon import api
from cloze_addon.core.cloze.chunks import Arrangement, Chunk, ChunkSize, ClozeSet
from cloze_addon.core.cloze.sentence import Sentence
from cloze_addon.core.options import Mode, Options
from cloze_addon.core.patterns.table import pattern_of
from cloze_addon.core.text.clozes import reveal
from cloze_addon.sources.text.unit_notes import UnitNotes

WORDS = st.lists(st.text("abcé", min_size=1, max_size=4), min_size=1, max_size=30)


def numbered(count):
    return " ".join(f"w{index}" for index in range(count))


@pytest.mark.parametrize(
    ("text", "larger"),
    [
        ("The quick brown fox", ["{{c1::The quick}} {{c1::brown fox}}"]),
        (
            "one two three four five",
            [
                "{{c1::one two}} {{c1::three four}} five",
                "one {{c1::two three}} {{c1::four five}}",
                "{{c1::one two three}} four five",
            ],
        ),
        ("It's a well-known fact", ["{{c1::It's a}} {{c1::well-known fact}}"]),
    ],
)
def test_the_ladder_gives_each_word_and_then_the_tilings(text, larger):
    words = text.split()
    singles = [
        " ".join([*words[:at], f"{{{{c1::{word}}}}}", *words[at + 1 :]])
        for at, word in enumerate(words)
    ]
    assert api.generate(text) == singles + larger


def test_twenty_words_give_45_notes():
    assert len(api.generate(numbered(20))) == 45


def test_sequential_mode_numbers_the_chunks():
    assert api.generate("a b c d", min_size=2, mode="sequential") == ["{{c1::a b}} {{c2::c d}}"]


def test_a_size_range_is_clamped_to_each_sentence():
    assert api.generate("a b\nc d e f", min_size=2, max_size=9) == ["{{c1::c d}} {{c1::e f}}"]


def test_edge_punctuation_stays_outside_and_inner_punctuation_inside():
    assert api.generate("“Well,  then” — (go home)!", min_size=2) == [
        "“{{c1::Well,  then}}” — ({{c1::go home}})!"
    ]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("l'été, rock'n'roll - ...", ["l'été", "rock'n'roll"]),
        ("said—and wait...what--now", ["said", "and", "wait", "what", "now"]),
        ("50% of $3.50, C++ at -5°", ["50%", "of", "$3.50", "C++", "at", "-5°"]),
        ("(f(x)) (s)he", ["f(x)", "(s)he"]),
        ("¿Qué? «oui» great😀 👩‍👩‍👧", ["Qué", "oui", "great"]),
        ("cafe\u0301. नमस्ते। مَرْحَبًا؟", ["cafe\u0301", "नमस्ते", "مَرْحَبًا"]),
        ("$5 and $10, or $x + y$", ["$5", "and", "$10", "or", "$x + y$"]),
        ("?!", []),
    ],
)
def test_words(text, words):
    assert api.split_words(text) == words


def test_a_repeated_line_is_generated_each_time():
    assert api.generate("a b\na b") == api.generate("a b") * 2


def test_sliding_asks_every_phrase():
    assert api.generate("a b c d", pattern="sliding", min_size=2) == [
        "{{c1::a b}} c d",
        "a {{c1::b c}} d",
        "a b {{c1::c d}}",
    ]


@given(WORDS)
def test_every_rung_follows_the_rule(words):
    sentence = Sentence(" ".join(words))
    firsts = [start for start, _ in sentence.spans]
    for size in ChunkSize.between(sentence, 1, None):
        n, rung = size.value, ClozeSet(sentence, size)
        fitting, spare = divmod(len(words), n)
        count = len(words) if n == 1 else spare + 1 if fitting > 1 else 1
        assert len(list(rung.arrangements)) == count
        for shift, arrangement in enumerate(rung.arrangements):
            starts = [firsts.index(start) for start, _ in arrangement.blanks]
            assert starts == [shift + at * n for at in range(1 if n == 1 else fitting)]
            text = arrangement.cloze_text(sentence, arrangement.numbers(Mode.SEQUENTIAL))
            assert reveal(text) == sentence.text


@given(WORDS)
def test_the_api_gives_the_arrangements_of_the_core(words):
    sentence = Sentence(" ".join(words))
    assert api.generate(sentence.text) == [
        arrangement.cloze_text(sentence, arrangement.numbers(Mode.ALL))
        for size in ChunkSize.between(sentence, 1, None)
        for arrangement in ClozeSet(sentence, size).arrangements
    ]


FIVE = Sentence("a b c d e")


@pytest.mark.parametrize(
    "build",
    [
        lambda: Sentence(" \n"),
        lambda: Sentence("a b", boundaries=[(2, 3), (0, 1)]),
        lambda: ChunkSize(0, 5),
        lambda: ChunkSize(4, 5),
        lambda: Chunk(((-1, 1),)),
        lambda: Chunk(()),
        lambda: Chunk(((2, 2),)),
        lambda: Chunk(((4, 5), (0, 1))),
        lambda: Arrangement.of(2, [(0, 3), (2, 5)]),
        lambda: ClozeSet(FIVE, ChunkSize(1, 2)),
    ],
)
def test_invalid_values_cannot_be_made(build):
    with pytest.raises(api.ClozeError):
        build()


def test_the_parts_of_a_chunk_share_a_number_and_a_place_in_the_key():
    arrangement = Arrangement(1, (Chunk(((0, 1), (4, 5))), Chunk(((2, 3),))))
    text = arrangement.cloze_text(FIVE, arrangement.numbers(Mode.SEQUENTIAL))
    assert text == "{{c1::a}} {{c2::b}} {{c1::c}} d e"
    assert arrangement.key == "0-1-4-5_2-3"
    assert Arrangement.from_key(1, arrangement.key) == arrangement


@pytest.mark.parametrize("options", [{}, {"pattern": "sliding"}, {"min_size": 2, "max_size": 3}])
def test_counting_agrees_with_making(options):
    text, chosen = "A rose is a rose by any name", Options(**options)
    assert sum(pattern_of(chosen).least_notes(text, chosen)) == len(api.generate(text, **options))


def test_reciting_a_flood_is_refused_before_any_note_is_made(monkeypatch):
    monkeypatch.delattr(UnitNotes, "fresh")
    with pytest.raises(api.ClozeError, match="500,000"):
        api.generate("we walk down to the sea\n" * 400_000, pattern="recite", phrase_step=True)


def test_values_are_immutable():
    with pytest.raises(FrozenInstanceError):
        FIVE.text = "other"


@pytest.mark.parametrize(
    ("text", "options", "cause"),
    [
        ("  ", {}, "blank"),
        ("a b c", {"min_size": 3}, "at most 2"),
        ("a b c", {"min_size": 2, "max_size": 1}, "size range is empty"),
        ("a b c", {"max_cards": 0}, "max_cards"),
        ("a b c", {"min_size": "2"}, "min_size"),
        ("a b c", {"mode": "some"}, "all, sequential"),
        ("a b c", {"pattern": "some"}, "ladder, sliding"),
        ("a b c", {"colour": "red"}, "no option 'colour'"),
        (numbered(201), {}, "Split it"),
        ((numbered(200) + "\n") * 40, {"pattern": "sliding"}, "500,000 notes"),
        ("字" * 100_000, {}, "200 words"),
        ("{a} " * 501, {"pattern": "marked", "mode": "sequential"}, "500"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_errors_name_their_cause(text, options, cause):
    with pytest.raises(api.ClozeError, match=cause):
        api.generate(text, **options)
