"""Finding a target: in any form, as dictionaries write it, several at once, or by its bold."""

import re

import pytest

from cloze_addon import api
from cloze_addon.core.cloze.sentence import Sentence
from cloze_addon.core.cloze.targets import headword_for_back, target_chunks
from cloze_addon.language import named


def marked(text, target, **options):
    """The one note, with [x] for a blank of the first card and [2:x] for one of the second."""
    (note,) = api.generate(text, pattern="target", target=target, mode="sequential", **options)
    note = re.sub(r"\{\{c(\d)::(.*?)\}\}", r"[\1:\2]", note).replace("[1:", "[")
    return re.sub("</?b>", "", note)


def check(target, expected, **options):
    text = re.sub(r"\[(?:\d:)?(.*?)\]", r"\1", expected)
    assert marked(text, target, **options) == expected


@pytest.mark.parametrize(
    ("target", "expected"),
    [
        ("buy", "She [bought] two plums"),
        ("leave", "He [left] at noon."),
        ("go", "He [went] home and has [gone] to bed."),
        ("wolf", "[Wolves] howl"),
        ("run", "I [run], and she [runs] too."),
        ("give up", "She [gave] it [up]."),
        ("give up", "She [gave up] smoking and went up north."),
        ("aufstehen", "Ich [stehe] früh [auf] und gehe auf die Straße."),
        ("aufstehen", "Ich [stehe] auf dem Land früh [auf]."),
        ("aufstehen", "Er ist spät [aufgestanden]."),
        ("Rad fahren", "Wir [fahren] am Sonntag gern [Rad]."),
        ("Anschluss", "Ist das ein [Telefonanschluss]?"),
        ("Arzt", "Ich gehe zu meiner [Ärztin]."),
        ("opbellen", "Ik [bel] je morgen [op]."),
        ("homme", "L’[homme] parle à un autre [homme]."),
        ("écrire", "Il a [écrit] une lettre."),
        ("poner", "¿Dónde has [puesto] las llaves?"),
        ("contar", "Mi abuela [cuenta] una historia."),
        ("ir", "Ontem ela [foi] ao mercado."),
        ("prendere", "Ho [preso] il treno."),
        ("insan", "[İnsan] her zaman [insan] kalır."),
        ("gelmek", "Ben yarın [geliyorum]."),
        ("молоко", "Я пью [молоко́] у́тром."),
        ("молоко́", "Я пью [молоко] утром."),
        ("идти", "Он [шёл] домой."),
        ("كِتَاب", "هذا [كتاب] جديد"),
        ("كتاب", "هذا [كِتَاب] جديد"),
        ("ספר", "אני קורא את [הספר] שלי"),
        ("학교", "저는 [학교]에 갑니다."),
        ("먹다", "밥을 [먹었어요]."),
        ("가다", "가방을 들고 학교에 [갑니다]."),
        ("듣다", "음악을 [들어요]."),
        ("춥다", "오늘은 [추워요]."),
        ("모르다", "저는 [몰라요]."),
        ("살다", "서울에 [삽니다]."),
        ("공부하다", "매일 [공부해요]."),
        ("りんご", "私は[りんご]が好きです。"),
        ("食べる", "パンを[食べました]。"),
        ("行く", "昨日は[行かなかった]。"),
        ("読む", "本を[読んでいます]。"),
        ("高い", "この本は[高くない]。"),
        ("来る", "友達が[来ました]。"),
        ("勉強する", "毎日[勉強しています]。"),
        ("見る", "見物の後で映画を[見た]。"),
        ("も", "私は日本語[も]勉強したい。"),
        ("学校", "我們明天去[學校]。"),
        ("吃", "我想[吃]饭。"),
        ("见面", "我们[见]过一次[面]。"),
        ("虽然…但是…", "[虽然]很累，[但是]很高兴。"),
    ],
)
def test_a_word_is_found_in_any_form(target, expected):
    check(target, expected)


@pytest.mark.parametrize(
    ("target", "expected"),
    [
        ("to buy", "She [bought] two plums"),
        ("to look sth up", "She [looked] the word [up]."),
        ("plum (n.) /plʌm/", "She bought two [plums]"),
        ("die Ansage, -n", "Hören Sie auf die [Ansagen]."),
        ("der Ehemann, ä, er", "Ist er Ihr [Ehemann]?"),
        ("der/die Bekannte, -n", "Der Mann ist ein [Bekannter] von mir."),
        ("(sich) freuen", "Er [freut] sich sehr."),
        ("sich kümmern", "Ich [kümmere] mich um die Kinder."),
        ("gern(e)", "Ich gehe [gerne] einkaufen."),
        ("best-", "Am [besten] treffen wir uns morgen."),
        ("circa/ca.", "Es sind [circa] fünfzig Kilometer."),
        ("bueno/a", "Voy a comprar una casa [buena]."),
        ("levantarse", "Me [levanto] a las siete."),
        ("s’appeler", "Je m’[appelle] Marie."),
        ("l'eau (f)", "Je bois un verre d’[eau]."),
        ("食[た]べる", "パンを[食べました]。"),
        ("林檎（りんご）", "私は[りんご]が好きです。"),
        ("teilnehmen an + Dat", "Er [nimmt] gern [teil]."),
        ("der Hund - die Hunde", "Ich habe zwei [Hunde]."),
        ("la sœur", "J’ai deux [soeurs]."),
        ("きれいな", "この花は[きれい]です。"),
        ("勉強(する)", "日本語の[勉強]が好きです。"),
        ("一点儿", "我会说[一点]中文。"),
        ("～たい", "日本へ行き[たい]です。"),
    ],
)
def test_a_headword_is_read_as_dictionaries_write_it(target, expected):
    check(target, expected)


@pytest.mark.parametrize(
    ("target", "expected"),
    [
        ("dar", "[Dámelo] ahora mismo."),
        ("contar", "[Cuéntamelo] todo."),
        ("irse", "¡[Vete] a casa!"),
        ("fare", "Non voglio [farlo] adesso."),
        ("dire", "[Dimmi] la verità."),
        ("andarsene", "Me ne [vado] domani."),
        ("dizer", "[Dir-te-ei] a verdade."),
        ("pôr", "Vou [pô-lo] na mesa."),
    ],
)
def test_a_verb_is_found_with_or_without_its_pronouns(target, expected):
    check(target, expected)


@pytest.mark.parametrize(
    ("target", "expected"),
    [
        ("se souvenir de", "Je me [souviens de] toi."),
        ("se souvenir de", "Je me [souviens] du voyage."),
        ("avere bisogno di", "[Ho bisogno] del tuo aiuto."),
        ("нравиться + dat.", "Мне [нравится] этот город."),
    ],
)
def test_a_last_preposition_may_be_merged_or_missing(target, expected):
    check(target, expected)


@pytest.mark.parametrize(
    ("target", "expected"),
    [
        ("分かる", "意味が[わかりません]。"),
        ("きれい", "この花は[綺麗]です。"),
        ("齧[かじ]る", "パンを[かじりました]。"),
        ("蝸牛[かたつむり]", "庭に[かたつむり]がいます。"),
        ("かたつむり【蝸牛】", "庭に[蝸牛]がいます。"),
    ],
)
def test_a_japanese_word_is_found_in_its_other_script(target, expected):
    check(target, expected)


def test_a_word_in_kana_is_found_by_the_readings_in_the_sentence():
    text = "パンを<ruby>齧<rt>かじ</rt></ruby>りました。"
    assert marked(text, "かじる", html=True) == "パンを[<ruby>齧<rt>かじ</rt></ruby>りました]。"
    assert marked("庭に 蝸牛[かたつむり]がいます。", "かたつむり").endswith(
        "[蝸牛[かたつむり]]がいます。"
    )


@pytest.mark.parametrize(
    ("target", "expected"),
    [
        ("이다", "이 사람은 학생[입니다]."),
        ("이다", "제 친구는 의사[예요]."),
        ("-고 싶다", "밥을 먹고 한국에 가[고 싶어요]."),
        ("V-(으)ㄹ 수 있다", "저는 수영을 [할 수 있어요]."),
        ("-(으)면", "시간이 있[으면] 오세요."),
        ("-아/어야 하다", "지금 [가야 해요]."),
        ("은/는", "저[는] 학생이에요."),
        ("에서", "도서관[에서] 공부해요."),
        ("공부하다", "매일 [공부를 해요]."),
    ],
)
def test_korean_grammar_is_found_as_textbooks_write_it(target, expected):
    check(target, expected)


@pytest.mark.parametrize(
    ("target", "text"),
    [
        ("part", "The party was over."),
        ("plan", "We live on a small planet."),
        ("Wein", "Das Schwein ist sehr groß."),
        ("aufstehen", "Die Vase ist auf dem Tisch."),
        ("가다", "가방이 큽니다."),
        ("見る", "見物が好きです。"),
        ("箸", "この橋は長いです。"),
        ("-고 싶다", "밥을 먹고 있어요."),
    ],
)
def test_a_word_that_only_looks_alike_is_not_hidden(target, text):
    assert api.generate(text, target=target) == []


def test_each_of_several_targets_has_a_card():
    check("plum, buy; pear", "She [bought] two [2:plums] and [buys] more.")
    check("gehen, ging", "Er [ging] nach Hause.")


def test_a_phrase_keeps_its_own_comma():
    check("well, well", "[Well, well], all is well.")


def test_a_soft_hyphen_does_not_hide_a_word():
    text = "Die Kranken&shy;versicherung zahlt das."
    note = marked(text, "Krankenversicherung", html=True)
    assert re.fullmatch(r"Die \[Kranken(&shy;|\xad)versicherung\] zahlt das\.", note)


@pytest.mark.parametrize("target", ["", "aufstehen", "Frühaufsteher"])
def test_the_bold_parts_of_a_split_verb_are_one_card(target):
    text = "Ich <b>stehe</b> zeitig <b>auf</b> und gehe auf die Straße."
    assert marked(text, target, html=True) == "Ich [stehe] zeitig [auf] und gehe auf die Straße."


def test_bold_words_stand_in_for_a_target_that_is_not_found():
    assert marked("水が<b>要ります</b>。", "いる", html=True) == "水が[要ります]。"
    assert marked("She <b>gave</b> it <b>up</b>.", "quit", html=True) == "She [gave] it [up]."


def test_no_blank_crosses_a_cell():
    text = "<table><tr><td>they gave</td><td>up north</td></tr></table>"
    assert api.generate(text, target="give up", html=True) == []


@pytest.mark.parametrize(
    ("target", "shown"),
    [("buy", "buy"), ("Bought", ""), ("to buy, plums", "to buy"), ("two plums", "")],
)
def test_the_back_gets_the_headwords_that_the_blanks_do_not_spell(target, shown):
    sentence = Sentence("She bought two plums")
    chunks = target_chunks(sentence, target, named("en"))
    assert headword_for_back(sentence, chunks, target) == shown
