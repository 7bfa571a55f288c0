from collections import Counter
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cloze_addon.core.errors import ClozeError
from cloze_addon.exercises import (
    ChineseExerciseAdapter,
    ChineseSchemaPopulator,
    ExerciseGeneratorConfig,
    GeneralSchemaPopulator,
    KnowledgePoint,
    MultipleChoiceConfig,
    MultipleChoiceGenerator,
)
from cloze_addon.exercises.batch import populator_for
from cloze_addon.exercises.exercise import Wishes
from cloze_addon.exercises.lexicon.words import Lexicon
from cloze_addon.exercises.populators.chinese import syllables
from tests.exercises.samples import WORDS, offered, points


def generator(words=WORDS, seed=0, **settings):
    schema = ChineseSchemaPopulator(points(words)).populate_multiple_choice()
    config = ExerciseGeneratorConfig(MultipleChoiceConfig(**settings))
    return MultipleChoiceGenerator(schema, config, Random(seed))


def general(words):
    schema = GeneralSchemaPopulator(points(words)).populate_multiple_choice()
    return MultipleChoiceGenerator(schema, rng=Random(0))


def ids(exercise):
    return tuple(tuple(o.knowledge_point_id for o in options) for options in exercise.option_sets)


def test_the_three_chinese_prompts():
    adapter = ChineseExerciseAdapter(points())
    made = [
        adapter.create_chinese_to_english("朋友"),
        adapter.create_english_to_chinese("朋友"),
        adapter.create_minimal_pair("买"),
    ]
    assert [(exercise.prompt, exercise.answer) for exercise in made] == [
        ('What is the English for "朋友"?', "friend"),
        ('What is the Chinese for "friend"?', "朋友 (péngyou)"),
        ('How do you write mǎi, "to buy"?', "买"),
    ]
    assert offered(made[2], "distractor") == {"卖"}


def test_without_tags_people_are_distractors_for_a_friend_and_good_is_not():
    words = [word for word in WORDS if word[0] in ("朋友", "学生", "老师", "好")]
    exercise = generator(words).generate("朋友", "chinese_to_english")
    assert {option.value: option.type for option in exercise.options} == {
        "friend": "answer",
        "student": "distractor",
        "teacher": "distractor",
        "good": "nondistractor",
    }


@pytest.mark.parametrize("tag", ["cluster:school", "Cluster::School"])
def test_cluster_tags_outrank_wordnet(tag):
    words = [(*word, [tag] if word[0] in ("学生", "茶") else []) for word in WORDS]
    assert offered(generator(words).generate("学生", "chinese_to_english"), "distractor") == {"茶"}


def test_a_word_alone_in_its_category_falls_back_on_its_word_class_unless_tagged():
    words = [WORDS[0], WORDS[4], WORDS[7], WORDS[9]]
    assert offered(generator(words).generate("茶", "chinese_to_english"), "distractor") == {"朋友"}
    words[-1] += (["cluster:drinks"],)
    assert not generator(words).can_generate("茶", "chinese_to_english")


def test_words_unknown_to_wordnet_are_grouped_by_part_of_speech():
    rows = [("chien", "Hund", "n"), ("chat", "Katze", "noun"), ("voir", "sehen", "v")]
    rows.append(("lire", "lesen", "verb"))
    vocabulary = [KnowledgePoint(w, w, "", meaning, pos=pos) for w, meaning, pos in rows]
    schema = GeneralSchemaPopulator(vocabulary).populate_multiple_choice()
    exercise = MultipleChoiceGenerator(schema).generate("voir", "meaning_to_word")
    assert (exercise.prompt, exercise.answer) == ('Which word means "sehen"?', "voir")
    assert offered(exercise, "distractor") == {"lire"}


@pytest.mark.parametrize(
    ("meaning", "cluster"),
    [
        ("teacher", "noun.person"),
        ("person; people", "noun.person"),
        ("hog; pig; swine", "noun.animal"),
        ("table; desk", "noun.artifact"),
        ("to run; to jog", "verb.motion"),
        ("steamed bun with filling", "noun.food"),
        ("I; me; my", "pronoun"),
        ("can; to be able to", "modal"),
        ("can; jar; pot", "noun.artifact"),
        ("classifier for vehicles", "classifier"),
        ("to frobnicate", "verb"),
        ("tiger", "noun.animal"),
        ("banana", "noun.food"),
        ("emperor", "noun.person"),
        ("soldier", "noun.person"),
        ("shoulder", "noun.body"),
        ("screw", "noun.artifact"),
        ("traffic jam", "noun.group"),
        ("old-fashioned", "adj.all"),
        ("cannot bear", "phrase"),
        ("ruler (measuring instrument)", "noun.artifact"),
        ("name (of a person or thing)", "noun.communication"),
        ("to make persistent efforts (idiom)", "idiom"),
    ],
)
def test_a_meaning_finds_its_cluster(meaning, cluster):
    assert (
        Lexicon(points([("x", "", meaning), ("y", "", "to go")])).places["x"].circles[-1] == cluster
    )


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("happy", "happy; joyful"),
        ("older brother", "younger brother"),
        ("to buy", "bought goods"),
        ("happy", "happiness"),
        ("car", "automobile"),
        ("to begin", "to commence"),
        ("dog", "puppy"),
        ("to die young", "to die of hunger"),
        ("sofa", "furniture"),
        ("huge", "enormous"),
        ("Then!", "then"),
        ("der Hund", "Hund, Köter"),
    ],
)
def test_a_second_right_answer_is_banned_in_both_directions(one, other):
    lexicon = Lexicon(points([("a", "", one), ("b", "", other)]))
    assert (lexicon.clash("a", "b"), lexicon.clash("b", "a")) == (True, True)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("to eat sth", "to drink sth"),
        ("hot", "cold"),
        ("doctor", "student"),
        ("mother", "father"),
        ("der Hund", "der Tisch"),
        ("classifier for books", "classifier for vehicles"),
    ],
)
def test_different_meanings_are_not_banned(one, other):
    assert not Lexicon(points([("a", "", one), ("b", "", other)])).clash("a", "b")


@pytest.mark.parametrize("prompt_type", ["chinese_to_english", "english_to_chinese"])
@pytest.mark.parametrize(("word", "synonym"), [("高兴", "快乐"), ("快乐", "高兴")])
def test_two_words_for_happy_are_never_options_for_each_other(prompt_type, word, synonym):
    wrong = offered(generator(total_options=8, max_distractors=7).generate(word, prompt_type))
    assert "冷" in wrong
    assert synonym not in wrong


@pytest.mark.parametrize(
    "series",
    [
        [("一", "one"), ("二", "two; 2"), ("三", "three"), ("万", "ten thousand")],
        [("红色", "red (color)"), ("蓝色", "blue"), ("绿色", "green"), ("黄色", "yellow")],
        [("星期一", "Monday"), ("星期二", "Tuesday"), ("星期五", "Friday"), ("星期天", "Sunday")],
    ],
)
def test_numbers_colours_and_days_are_each_other_s_distractors(series):
    made = generator([*WORDS, *((word, "", meaning) for word, meaning in series)])
    first, *others = (word for word, _ in series)
    assert offered(made.generate(first, "chinese_to_english")) == set(others)


def test_a_word_entered_twice_is_right_in_both_meanings():
    twice = [KnowledgePoint("1", "行", "xíng", "to walk"), KnowledgePoint("2", "行", "háng", "row")]
    lexicon = Lexicon([*twice, KnowledgePoint("3", "排", "pái", "row")])
    assert lexicon.clash("1", "2")
    assert lexicon.clash("1", "3")


def test_a_repeated_id_is_refused():
    with pytest.raises(ClozeError, match="朋友"):
        Lexicon(points(WORDS + WORDS[:1]))


def test_a_dictionary_s_cross_references_give_nothing_away():
    meaning = "role (as in 角色扮演); persona; also pr. [jiǎo sè]; CL:个[gè]"
    made = generator([*WORDS, ("角色", "juésè", meaning)], min_distractors=0)
    prompt = made.generate("角色", "english_to_chinese").prompt
    assert prompt == 'What is the Chinese for "role; persona"?'


@given(st.integers(2, 8), st.integers(0, 7), st.integers(0, 7), st.integers(0, 99))
def test_every_set_meets_the_config_or_there_is_no_exercise(total, least, most, seed):
    least = min(least, most, total - 1)
    made = generator(seed=seed, total_options=total, min_distractors=least, max_distractors=most)
    for word, *_ in WORDS:
        exercise = made.generate(word, "chinese_to_english")
        assert made.can_generate(word, "chinese_to_english") == (exercise is not None)
        for options in exercise.option_sets if exercise else ():
            types = Counter(option.type for option in options)
            assert len({option.value for option in options}) == len(options) == total
            assert [o.value for o in options if o.type == "answer"] == [exercise.answer]
            assert least <= types["distractor"] <= most


def test_a_word_that_cannot_meet_the_config_is_refused_with_the_reason():
    assert "0 of the 1 fair distractors" in generator(WORDS[:5]).attempt("好").reason
    refusal = generator(WORDS[:3]).attempt("朋友", "chinese_to_english")
    assert "2 of the 3 fair wrong options" in refusal.reason
    assert generator().generate("no such id") is None


def test_only_the_seed_decides():
    assert generator(seed=1).generate() == generator(seed=1).generate()
    assert len({generator(seed=seed).generate().prompt for seed in range(10)}) > 1


def test_asking_whether_one_can_be_made_changes_nothing():
    asked = generator()
    assert asked.can_generate()
    assert asked.generate() == generator().generate()


def test_a_character_of_the_word_does_not_show_in_its_meaning():
    words = [("气功", "qìgōng", "training of the breath 气"), *WORDS]
    prompt = generator(words, min_distractors=0).generate("气功", "english_to_chinese").prompt
    assert prompt == 'What is the Chinese for "training of the breath ~"?'


def test_a_dictionary_s_u_with_a_colon_is_shown_as_pinyin():
    words = [("虐待", "nu:è dài", "to mistreat"), *WORDS]
    made = generator(words, min_distractors=0).generate("虐待", "english_to_chinese")
    assert made.answer == "虐待 (nüè dài)"


def test_unshuffled_options_are_alphabetical_so_the_answer_has_no_fixed_place():
    exercise = generator(shuffle_options=False).generate("朋友", "chinese_to_english")
    assert [o.value for o in exercise.options] == ["doctor", "friend", "student", "teacher"]


def test_kept_sets_stay_as_they_are_and_only_a_struck_option_is_replaced():
    before = generator(WORDS[:3] + WORDS[4:]).generate("朋友", "chinese_to_english")
    again = generator(seed=5).attempt("朋友", "chinese_to_english", Wishes(None, ids(before)))
    assert again == before
    wishes = Wishes(None, ids(before), struck={"学生"})
    after = generator().attempt("朋友", "chinese_to_english", wishes)
    assert offered(after) == offered(before) - {"学生"} | {"医生"}


def test_listed_pairs_are_distractors_even_from_outside_the_vocabulary():
    adapter = ChineseExerciseAdapter(points(), minimal_pairs=[("老师", "老是"), ("茶", "冷")])
    assert "老是" in [option.value for option in adapter.create_minimal_pair("老师").options]
    assert "冷" in offered(adapter.create_minimal_pair("茶"), "distractor")


def test_words_with_one_pair_tag_are_a_minimal_pair():
    words = [(*word, ["pair:x"] if word[0] in ("学生", "茶") else []) for word in WORDS]
    assert "学生" in offered(generator(words).generate("茶", "minimal_pair"), "distractor")


@pytest.mark.parametrize("reading", ["nǚpéngyou", "Nǚ péng you", "nu:3peng2you5", "nv3 peng2 you"])
def test_pinyin_is_read_however_it_is_written(reading):
    assert syllables(reading) == [("n", "v"), ("p", "eng"), ("y", "ou")]


@pytest.mark.parametrize(
    ("words", "language"),
    [
        (WORDS, "chinese"),
        ([("学生", "がくせい", "student")], "general"),
        ([("学生", "xuésheng", "Schüler")], "general"),
        ([("Hund", "", "dog")], "general"),
    ],
)
def test_the_populator_is_chosen_by_the_words(words, language):
    assert populator_for(points(words)) == language


def test_a_question_looks_at_a_bounded_number_of_words(monkeypatch):
    """Even when nearly every word is banned, which is the worst case."""
    calls = []
    clash = Lexicon.clash
    monkeypatch.setattr(Lexicon, "clash", lambda *args: calls.append(1) or clash(*args))
    counts = []
    for size in (1000, 4000):
        made = generator([(f"w{n}", "", f"teacher {n}", ["cluster:a"]) for n in range(size)])
        calls.clear()
        assert made.generate("w0", "chinese_to_english") is None
        counts.append(len(calls))
    assert 0 < counts[1] < 1.1 * counts[0]


def test_a_deck_of_english_words_is_judged_by_the_words():
    pairs = "happy 开心的, glad 高兴, cheery 高兴的, big 大, large 巨大, cold 冷, dog 狗, cat 猫"
    made = general([(word, "", meaning) for word, meaning in map(str.split, pairs.split(", "))])
    for one, other in [("happy", "glad"), ("glad", "cheery"), ("big", "large"), ("large", "big")]:
        assert other not in offered(made.generate(one, "meaning_to_word"))
    assert offered(made.generate("dog", "meaning_to_word"), "distractor") == {"cat"}


def test_a_chinese_meaning_is_the_same_with_and_without_de():
    lexicon = Lexicon(points([("froh", "", "高兴的"), ("fröhlich", "", "高兴")]))
    assert lexicon.clash("froh", "fröhlich")


@pytest.mark.parametrize(
    ("word", "meaning", "shown"),
    [
        ("Hund", "dog (der Hund bellt); ein kleiner Hund; hound", "dog; hound"),
        ("猫", "cat (猫がいる)", "cat"),
        ("Bank", "bench; bank", "bench; bank"),
        ("a", "way (to a place)", "way (to a place)"),
        ("Kind", "child; child", "child"),
    ],
)
def test_a_meaning_does_not_quote_its_word(word, meaning, shown):
    schema = GeneralSchemaPopulator(points([(word, "", meaning)])).populate_multiple_choice()
    assert schema.prompt_values[0].correct_answer == shown


def test_a_reading_that_repeats_the_word_is_left_out():
    schema = GeneralSchemaPopulator(points([("ねこ", "ねこ", "cat")])).populate_multiple_choice()
    assert schema.prompt_values[1].correct_answer == "ねこ"


def test_a_meaning_that_only_points_to_another_word_is_neither_asked_nor_offered():
    pointers = [("纪录", "jìlù", "variant of 记录"), ("做主", "zuòzhǔ", "see 主")]
    greeting = ("再见", "zàijiàn", "goodbye; see you")
    made = generator([*pointers, greeting, *WORDS[:3]], min_distractors=0)
    assert "points to another word" in made.attempt("纪录").reason
    assert not made.can_generate("做主")
    exercise = made.generate("再见", "chinese_to_english")
    assert (exercise.answer, offered(exercise)) == ("goodbye; see you", {"朋友", "学生", "老师"})


def test_a_lone_colour_keeps_company_with_adjectives():
    words = [("rojo", "", "red"), ("feliz", "", "happy"), ("perro", "", "dog"), ("té", "", "tea")]
    assert offered(general(words).generate("rojo"), "distractor") == {"feliz"}


@pytest.mark.parametrize("meaning", ["will; willpower", "might; awe-inspiring authority"])
def test_a_noun_is_not_taken_for_a_modal_verb(meaning):
    assert Lexicon(points([("x", "", meaning)])).places["x"].word_class == "noun"


def test_tags_may_be_one_string_as_in_anki():
    assert KnowledgePoint("1", "茶", "", "tea", "hsk cluster:drink").tagged("cluster") == ("drink",)


def test_full_width_pinyin_is_read():
    assert syllables("ｄｅ") == syllables("de") == [("d", "e")]
