"""The forms of a Japanese word: where one ends, which word it belongs to, and its spellings."""

import gzip
import re
from collections.abc import Callable, Container, Iterator
from functools import cache
from typing import NamedTuple

from .traits import DATA_FOLDER

# Each line has the spellings of one word.
SPELLINGS_FILE = DATA_FOLDER / "japanese-spellings.txt.gz"

_KANJI = "\u3005\u3400-\u9fff"
_KANJI_LETTER = re.compile(f"[{_KANJI}]")
_HIRAGANA = re.compile("[\u3041-\u309f]+")
_KATAKANA = re.compile("[\u30a1-\u30fa][\u30a1-\u30fa\u30fc]+")
_ONE_SCRIPT = re.compile(f"[{_KANJI}]{{2}}|[\u3041-\u309f]{{2}}|[\u30a1-\u30fa\u30fc]{{2}}")

# What may follow a stem of each kind, as ending>the kind of stem that this makes.
# An ending without ">" finishes the word, and "." is no ending at all.
_ENDINGS = {
    "ichidan": "る れば ろ よう られ>ichidan させ>ichidan れ>ichidan .>negative .>polite .>t",
    "negative": "な>adjective ないで なきゃ なくちゃ ず ずに ぬ",
    "polite": """. ます ました ましたら まして ません ませんでした ましょう た>adjective たがる
        ながら なさい そう すぎ>ichidan やす>adjective にく>adjective""",
    "t": "た たら たり て>te ちゃ>wa",
    "d": "だ だら だり で>te じゃ>wa",
    "te": ". い>auxiliary .>auxiliary",
    "auxiliary": "る た て ます ました ません ませんでした ない なかった",
    "wa": "う った って います いました",
    "adjective": """い く くて かった かったら ければ さ そう すぎ>ichidan くな>adjective
        くありません くありませんでした""",
    "suru": """する すれば しろ しよう せよ せず せずに し>negative し>polite し>t
        され>ichidan させ>ichidan""",
    "kuru": "くる くれば こい こよう こ>negative こられ>ichidan こさせ>ichidan き>polite き>t",
}
# The last letter of a godan verb: its a, i, e and o rows, and the stem before て.
_GODAN = {
    "う": ("わ", "い", "え", "お", "っ"),
    "く": ("か", "き", "け", "こ", "い"),
    "ぐ": ("が", "ぎ", "げ", "ご", "い"),
    "す": ("さ", "し", "せ", "そ", "し"),
    "つ": ("た", "ち", "て", "と", "っ"),
    "ぬ": ("な", "に", "ね", "の", "ん"),
    "ぶ": ("ば", "び", "べ", "ぼ", "ん"),
    "む": ("ま", "み", "め", "も", "ん"),
    "る": ("ら", "り", "れ", "ろ", "っ"),
}
_ENDINGS |= {
    last: f"""{last} {a}>negative {a}れ>ichidan {a}せ>ichidan {i}>polite {e} {e}ば {e}る
        {e}>negative {e}>polite {e}>t {o}う {te}>{"d" if last in "ぐぬぶむ" else "t"}"""
    for last, (a, i, e, o, te) in _GODAN.items()
}
_ENDINGS |= {"iku": ".>く っ>t", "nasaru": ".>る い>polite", "来る": ".>ichidan い"}
_STEPS = {
    kind: [
        (ending.strip("."), then) for ending, _, then in (e.partition(">") for e in text.split())
    ]
    for kind, text in _ENDINGS.items()
}
# Words that end in the first, with what that becomes in the stem and the stem's kind.
_IRREGULAR = (
    ("する", "", "suru"), ("為る", "", "suru"), ("くる", "", "kuru"), ("来る", "来", "来る"),
    ("行く", "行", "iku"), ("いく", "い", "iku"), ("いい", "よ", "adjective"),
    ("さる", "さ", "nasaru"), ("しゃる", "しゃ", "nasaru"), ("ざる", "ざ", "nasaru"),
)  # fmt: skip
_BEFORE_ICHIDAN = re.compile(f"[いきぎしじちにひびみりえけげせぜてでねへべめれ{_KANJI}]る$")
_VERB_STEM = re.compile(f"[{_KANJI}][いきぎしちびみりえけげせべめれ]")
_VERB = re.compile(f"[{_KANJI}][\u3041-\u309f]*[{''.join(_GODAN)}]")
_LAST_LETTERS = (*_GODAN, "い")
_LONGEST_WORD = 8
_COMMON = 5


class Form(NamedTuple):
    """A word as it stands in a text."""

    start: int
    end: int
    headword: str


def form_end(headword: str, text: str, start: int) -> int | None:
    """Where the longest form of the headword that begins at `start` ends."""
    ends = [start + len(headword)] if text.startswith(headword, start) else []
    for stem, kind in _stems(headword):
        if text.startswith(stem, start):
            at = start + len(stem)
            ends += [end for end in _ends(kind, text, at) if end > at or _may_end(stem, text, at)]
    return max(ends, default=None)


def _may_end(stem: str, text: str, at: int) -> bool:
    """Whether a stem without an ending is a form: 食べ in 食べに, but not 見 in 見物."""
    return not _KANJI_LETTER.match(text, at) if len(stem) > 1 else text[at : at + 1] in ("、", "に")


def _stems(headword: str) -> Iterator[tuple[str, str]]:
    for ending, in_stem, kind in _IRREGULAR:
        if headword.endswith(ending):
            yield headword.removesuffix(ending) + in_stem, kind
    stem, last = headword[:-1], headword[-1:]
    if not stem or headword == "する":
        return
    if last == "い":
        yield stem, "adjective"
    elif last in _GODAN:
        yield stem, last
        if _BEFORE_ICHIDAN.search(headword):
            yield stem, "ichidan"


def _ends(kind: str, text: str, at: int) -> Iterator[int]:
    for ending, then in _STEPS[kind]:
        if text.startswith(ending, at):
            yield from _ends(then, text, at + len(ending)) if then else [at + len(ending)]


def first_forms(text: str, start: int, zipf: Callable[[str], float]) -> list[Form]:
    """The longest form at `start`, as each word that `zipf` knows, commonest first."""
    stems = [text[start:stop] for stop in range(start, len(text) + 1)[1 : _LONGEST_WORD + 1]]
    inflected = [stem for stem in stems if _HIRAGANA.match(text, start + len(stem))]
    headwords = [
        *stems,
        *(stem + last for stem in inflected for last in _LAST_LETTERS),
        *(stem + "る" for stem in stems[1:]),
    ]
    # One kanji makes one word with する, as in 関する. Two stay a noun.
    with_suru = [text[0] + "する"] if start == 0 and _is_lone_kanji(text[:1]) else []
    forms = [
        Form(start, end, headword)
        for headword in {*filter(zipf, headwords), *with_suru, "する", "くる"}
        if (end := form_end(headword, text, start))
    ]
    end = max((form.end for form in forms), default=start)
    longest = {form for form in forms if form.end == end}
    return sorted(longest, key=lambda form: (-zipf(form.headword), form))


def content_words(phrase: str, zipf: Callable[[str], float]) -> list[tuple[int, int]]:
    """The spans of a phrase's words, without its particles and helping verbs."""
    spans: list[tuple[int, int]] = []
    at = 0
    while at < len(phrase):
        form = next(iter(first_forms(phrase, at, zipf)), None)
        katakana = _KATAKANA.match(phrase, at)
        end = max(form.end if form else at + 1, katakana.end() if katakana else 0)
        word = phrase[at:end]
        before = phrase[slice(*spans[-1])] if spans and spans[-1][1] == at else ""
        if _is_lone_kanji(before) and (_is_lone_kanji(word) or _VERB_STEM.fullmatch(word)):
            spans[-1] = at - 1, end  # a word that the list lacks: 早押し
        elif _is_verb_stem(before, zipf) and form and _VERB.fullmatch(form.headword):
            spans[-1] = spans[-1][0], end  # 詰め込む
        elif _is_lone_kanji(word) and _takes_a_suffix(phrase[at - 1 : at]):
            pass
        elif katakana or _KANJI_LETTER.search(word) or (at == 0 and _is_kana_word(form, zipf)):
            spans.append((at, end))
        at = end
    # Before another word, a lone kanji is a prefix: 無関係.
    starts = {start for start, _ in spans}
    return [(a, b) for a, b in spans if not (b in starts and _is_lone_kanji(phrase[a:b]))]


def has_hiragana(word: str) -> bool:
    return _HIRAGANA.search(word) is not None


def _takes_a_suffix(letter: str) -> bool:
    """After kanji, katakana or a number, a lone kanji is a suffix or a counter."""
    return letter.isalnum() and not has_hiragana(letter)


def _is_verb_stem(word: str, zipf: Callable[[str], float]) -> bool:
    forms = first_forms(word, 0, zipf) if _VERB_STEM.fullmatch(word) else []
    return any(form.end == len(word) and _VERB.fullmatch(form.headword) for form in forms)


def _is_lone_kanji(word: str) -> bool:
    return _KANJI_LETTER.fullmatch(word) is not None


def _is_kana_word(form: Form | None, zipf: Callable[[str], float]) -> bool:
    """Two rare syllables are more likely the start of a word that the list lacks."""
    if form is None or not _HIRAGANA.fullmatch(form.headword):
        return False
    return len(form.headword) > 2 or (len(form.headword) == 2 and zipf(form.headword) > _COMMON)


def is_whole(form: Form, phrase: str) -> bool:
    """Whether only particles and endings follow the form in its phrase."""
    rest = phrase[form.end :]
    return not rest or _HIRAGANA.fullmatch(rest) is not None


def stands_alone(text: str, start: int, end: int, phrase_starts: Container[int]) -> bool:
    """Whether the span is no part of a longer word. Words mostly meet where the script changes."""

    def continues(at: int) -> bool:
        return at > 0 and at not in phrase_starts and _ONE_SCRIPT.match(text, at - 1) is not None

    if continues(start) or (continues(end) and not _HIRAGANA.match(text, end)):
        return False
    # Hiragana straight after kanji is an ending, unless it is する or the phrase's last particle.
    if start in phrase_starts or not _HIRAGANA.match(text, start):
        return True
    return text[start] in "しすさせ" or end in phrase_starts or not _HIRAGANA.match(text, end)


def other_spellings(headword: str) -> list[str]:
    """The other ways to write one word: わかる, 分かる and 判る."""
    return [each for each in _spellings().get(headword, ()) if each != headword]


@cache
def _spellings() -> dict[str, list[str]]:
    index: dict[str, list[str]] = {}
    for line in gzip.decompress(SPELLINGS_FILE.read_bytes()).decode().splitlines():
        spellings = line.split()
        for spelling in spellings:
            index.setdefault(spelling, []).extend(spellings)
    return index
