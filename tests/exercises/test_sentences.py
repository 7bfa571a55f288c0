"""Fill-blank and reorder exercises."""

import json
from random import Random

import pytest

from cloze_addon.core.errors import ClozeError
from cloze_addon.exercises import (
    ChineseExerciseAdapter,
    ExampleSentence,
    ExerciseGeneratorConfig,
    FillBlankConfig,
    FillBlankGenerator,
    GeneralSchemaPopulator,
    ReorderConfig,
    ReorderGenerator,
)
from cloze_addon.exercises.batch import ExerciseBatch, Material
from cloze_addon.exercises.populators.patterns import parse_patterns, starter_patterns
from tests.exercises.samples import SENTENCES, WORDS, offered, points, sentences

ANY_OPTIONS = ExerciseGeneratorConfig(fill_blank=FillBlankConfig(min_distractors=0))


def adapter(pairs=SENTENCES, words=WORDS, config=None, **more):
    return ChineseExerciseAdapter(
        points(words), config, sentences=sentences(pairs), rng=Random(0), **more
    )


def general(word, text, translation="?"):
    others = [("Hund", "", "dog"), ("Katze", "", "cat"), ("Kuh", "", "cow")]
    vocabulary = points([(word, "", "horse"), *others])
    return GeneralSchemaPopulator(vocabulary, sentences([(text, translation)]))


def test_a_blank_shows_the_translation_and_offers_like_words():
    exercise = adapter().create_fill_blank("朋友")
    assert (exercise.prompt, exercise.context) == ("他是我的_____。", "He is my friend.")
    assert {option.value for option in exercise.options} == {"朋友", "学生", "老师", "医生"}


def test_a_word_inside_another_word_is_no_blank():
    made = adapter([("他的爱好是唱歌。", "His good hobby is singing.")])
    assert made.create_fill_blank("好") is None


@pytest.mark.parametrize(
    ("word", "text", "prompt"),
    [
        ("art", "The party left the art fair", "The party left the _____ fair"),
        ("art", "Art is art.", "_____ is _____."),
        ("自動販売機", "駅に自動販売機がある。", "駅に_____がある。"),
        ("buy", "She bought two plums", "She _____ two plums"),
        ("art", "Art!", None),
        ("art", "The art of _____", None),
    ],
)
def test_only_whole_words_are_blanked_and_all_of_them(word, text, prompt):
    generator = FillBlankGenerator(general(word, text).populate_fill_blank(), ANY_OPTIONS)
    exercise = generator.generate(word)
    assert (exercise and exercise.prompt) == prompt


def test_a_word_that_the_translation_names_is_no_wrong_option():
    made = adapter([("他是我的朋友。", "He is my friend and my teachers' too.")])
    assert offered(made.create_fill_blank("朋友"), "distractor") == {"学生", "医生"}


@pytest.mark.parametrize("translation", ["We go way back.", ""])
def test_a_translation_that_does_not_name_the_word_gets_a_hint(translation):
    exercise = adapter([("他是我的朋友。", translation)]).create_fill_blank("朋友")
    assert exercise.context.splitlines() == [*filter(None, [translation]), "Hint: friend"]


def test_a_word_s_own_example_comes_before_a_sentence_deck():
    own = ExampleSentence("own", "朋友，请坐。", "Please sit.", "朋友")
    made = ChineseExerciseAdapter(points(), sentences=[*sentences(), own])
    assert made.create_fill_blank("朋友").prompt == "_____，请坐。"


def test_a_sentence_becomes_tiles_without_its_full_stop():
    exercise = adapter().create_reorder("朋友")
    assert (exercise.prompt, exercise.answer) == ("He is my friend.", "他是我的朋友。")
    assert exercise.solution == ("他", "是", "我的", "朋友")
    assert sorted(exercise.tiles) == sorted(exercise.solution)


def test_a_time_word_shares_the_subject_s_tile_since_either_may_come_first():
    exercise = adapter([("我明天去买面包。", "I'll go and buy bread tomorrow.")]).create_reorder(
        "面包"
    )
    assert exercise.solution[0] == "我明天"


@pytest.mark.parametrize("shuffle", [True, False])
@pytest.mark.parametrize("text", ["day by day", "by day day", "a by c"])
def test_the_start_is_never_solved(text, shuffle):
    config = ExerciseGeneratorConfig(reorder=ReorderConfig(shuffle))
    generator = ReorderGenerator(general("by", text).populate_reorder(), config, Random(0))
    starts = {generator.generate("by").tiles for _ in range(40)}
    assert tuple(text.split()) not in starts
    assert (len(starts) > 1) == shuffle


def test_tiles_that_are_all_alike_are_no_exercise():
    assert not ReorderGenerator(general("ha", "ha ha ha").populate_reorder()).can_generate("ha")


def test_braces_and_punctuation_stay_text():
    schema = general("by", 'Go {x}, "by" {0}!', "{word} {").populate_reorder()
    exercise = ReorderGenerator(schema).generate("by")
    assert (exercise.prompt, exercise.answer) == ("{word} {", 'Go {x}, "by" {0}!')
    assert exercise.solution == ("go", "{x},", '"by"', "{0}")


def test_a_long_sentence_has_at_most_nine_tiles():
    text = " ".join(f"w{n}" for n in range(25))
    exercise = ReorderGenerator(general("w7", text).populate_reorder()).generate("w7")
    assert (5 < len(exercise.tiles) <= 9, " ".join(exercise.solution)) == (True, text)


def test_two_words_do_not_share_a_reorder_sentence():
    material = Material("general", points(), sentences())
    results = ExerciseBatch(material, ExerciseGeneratorConfig(), 0).make_all(["reorder"])
    made = {point.id: result for point, _, result in results}
    assert made["老师"].answer == "老师很喜欢茶。"
    assert "taken by other words" in made["茶"].reason


def test_a_starter_pattern_serves_a_word_without_a_sentence():
    exercise = adapter([], [("她", "tā", "she"), WORDS[3]]).create_reorder("医生")
    assert (exercise.prompt, exercise.answer) == ("She is a doctor.", "她是医生。")


def test_every_starter_slot_is_used_and_has_words():
    starter = starter_patterns("chinese")
    used = {slot for template in starter.templates for slot in template.slot_types}
    assert used == {slot for slot, words in starter.slots.items() if words}


def test_users_extend_the_patterns_by_file_and_by_tag():
    pattern = {"id": "p", "prompt": "I keep a {pet}.", "chunks": ["我", "养", "{pet}"]}
    mine = parse_patterns(json.dumps({"patterns": [pattern], "slots": {"food": {"梨": "pears"}}}))
    words = [("龟", "guī", "turtle (reptile); tortoise", ["slot:pet"]), ("梨", "lí", "pear")]
    made = adapter([], words, patterns=mine)
    assert made.create_reorder("龟").prompt == "I keep a turtle."
    assert made.create_reorder("梨").prompt.endswith(" like to eat pears.")


@pytest.mark.parametrize(
    ("data", "problem"),
    [
        ("{", "not JSON"),
        ("[]", "write an object"),
        ('{"slots": {"a": ["b"]}}', "slots"),
        ('{"patterns": [{"id": "p"}]}', "prompt"),
        ('{"patterns": [{"id": "p", "prompt": "x", "chunks": ["a", "b"]}]}', "put a slot"),
        ('{"patterns": [{"id": "p", "prompt": "{b}", "chunks": ["a", "{c}"]}]}', "no chunk"),
        ('{"patterns": [{"id": "p", "prompt": "x", "chunks": ["a", "{c.upper}"]}]}', "as {name}"),
        ('{"patterns": [{"id": "p", "prompt": "x", "chunks": ["a", "{c"]}]}', "as {name}"),
    ],
)
def test_a_malformed_pattern_file_names_its_fault(data, problem):
    with pytest.raises(ClozeError, match=problem):
        parse_patterns(data)


def test_a_sentence_that_shows_the_answer_inside_another_word_is_no_blank():
    words = [("看", "kàn", "to look"), *WORDS]
    shown, hidden = ("我看见他在看我。", "I saw him look at me."), ("他在看我。", "He looks at me.")
    assert adapter([shown], words, ANY_OPTIONS).create_fill_blank("看") is None
    assert adapter([hidden], words, ANY_OPTIONS).create_fill_blank("看").prompt == "他在_____我。"


def test_an_ordinal_is_one_tile():
    made = adapter([("老师从第30页开始。", "The teacher starts on page 30.")])
    assert "第30页" in made.create_reorder("老师").tiles


@pytest.mark.parametrize(
    ("text", "tiles"),
    [
        ("老师能分辨银和锡。", "老师 能 分辨 银 和 锡"),
        ("老師能分辨銀和錫。", "老師 能 分辨 銀 和 錫"),
        ("老师喜欢安卓。", "老师 喜欢 安卓"),
        ("老师没有时间。", "老师 没有 时间"),
        ("老师无法逃避过去。", "老师 无法 逃避 过去"),
    ],
)
def test_a_tile_is_no_run_of_unrelated_words(text, tiles):
    made = adapter([(text, "?")], [(text[:2], "", "teacher")]).create_reorder(text[:2])
    assert made.solution == tuple(tiles.split())


@pytest.mark.parametrize("awkward", ["老师去医院了。", "老师应该每天买茶。"])
def test_a_sentence_with_natural_tiles_is_preferred(awkward):
    natural = "老师给那个年轻的医生写信。"
    made = adapter([(awkward, "The teacher ..."), (natural, "The teacher writes to the doctor.")])
    assert made.create_reorder("老师").answer == natural
    assert adapter([(awkward, "The teacher ...")]).create_reorder("老师").answer == awkward
