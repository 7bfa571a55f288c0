"""Korean particles and conjugation. Syllables are taken apart, since endings merge with stems."""

import re
import unicodedata
from collections.abc import Callable, Iterator
from functools import lru_cache

_PARTICLE = """들 님 씩 쯤 이 가 은 는 을 를 의 에게 에서 에 께서 께 한테 으로 로 서 써 와 과
    하고 랑 도 만 부터 까지 보다 처럼 같이 만큼 마다 밖에 조차 마저 대로 뿐 나 든지 든
    라도 라고 라는 라면 라 란 야 요"""
_COPULA = "예요|[입인일임였].*|이[다고며면지죠기니었어던네자므거].*|다|(?<=[에서])[다고며]"
_PARTICLES = re.compile(f"(?:{'|'.join(_PARTICLE.split())})*(?:{_COPULA})?")
_SUBJECTS = {"내가": "나", "제가": "저", "네가": "너", "누가": "누구"}
_AFTER_A_NOUN = re.compile("[하한할함합해했되된될됨됩돼됐]")


def apart(text: str) -> str:
    return unicodedata.normalize("NFD", text)


def together(text: str) -> str:
    return unicodedata.normalize("NFC", text)


_A, _AE, _EO, _E, _YEO, _O, _WA, _WAE, _OE, _U, _WO, _EU, _I, _YAE = (
    apart(syllable)[1] for syllable in "아애어에여오와왜외우워으이얘"
)
_N, _D, _L, _M, _B, _S, _SS, _H = (apart(syllable)[2] for syllable in "안앋알암압앗았앟")
# A stem's last vowel, and what it becomes with the 아 or 어 of the plain and past forms.
_MERGED = {_O: [_WA], _U: [_WO], _I: [_YEO], _OE: [_WAE], _EU: [_EO, _A]}

# The syllables that endings are made of. Any other shows that the word is another word.
_FIRST_IN_ENDINGS = """다고게겠기지죠자잖네냐니나느는더던데도든듯라러려랴리며면므세시셔셨신실십오
    요소습구군거건길긴으은을음읍"""
_LATER_IN_ENDINGS = "아어았었서야까래록수만에를의가로써부터와과이란랍답단달것"


def _one_of(syllables: str) -> str:
    return f"(?:{'|'.join(map(apart, ''.join(syllables.split())))})"


_TAIL = f"{_one_of(_FIRST_IN_ENDINGS + _LATER_IN_ENDINGS)}*$"
_AFTER_FINAL = (
    f"{_N}(?:$|{_one_of('다답단데지가대')})|{_L}(?:$|{_one_of('까게래수지거것')})|{_M}|{_B}"
)
_AFTER_STEM = re.compile(
    f"(?:{_one_of(_FIRST_IN_ENDINGS)}|{_AFTER_FINAL}){_TAIL}|{_one_of('아어')}"
)
# After the plain form come the past, a few endings, and helping verbs.
_AFTER_PLAIN = re.compile(
    f"$|{_SS}|{_one_of('요서도야라다')}{_TAIL}|{_one_of('지져주줘보봐버오와가내있두노놔나')}."
    f"|{_one_of('져줘봐와')}"
)
_AFTER_CHANGED = re.compile(_one_of("으아어"))
_AFTER_DROPPED = re.compile(f"(?:{_one_of('니느는네나세시셔셨신실십면')}|{_AFTER_FINAL}){_TAIL}")


_SHORT_B_STEMS = frozenset(stem + "다" for stem in "맵춥덥쉽굽눕줍밉돕곱")


def form_length(headword: str, word: str) -> int:
    """How many of the word's letters are a form of the headword: a noun leaves its particles."""
    if headword.endswith("다") and _is_conjugated(headword, word):
        return len(word)
    if _SUBJECTS.get(word) == headword:
        return 1
    if word.startswith(headword):
        rest = word[len(headword) :]
        if _PARTICLES.fullmatch(rest) or (len(headword) > 1 and _AFTER_A_NOUN.match(rest)):
            return len(headword)
    return 0


def is_particle(word: str) -> bool:
    return word in _PARTICLE.split()


def _is_conjugated(headword: str, word: str) -> bool:
    letters = apart(word)
    return any(
        letters.startswith(stem) and follows.match(letters, len(stem))
        for stem, follows in _stems(headword)
    )


@lru_cache(maxsize=4096)
def _stems(headword: str) -> list[tuple[str, re.Pattern[str]]]:
    """Each shape that the stem may take, regular or not, with what may follow it."""
    stem = apart(headword[:-1])
    if not stem:
        return []
    body, last = stem[:-1], stem[-1]
    open_stems, plain = [stem], [body + vowel for vowel in _MERGED.get(last, [])]
    if last in (_A, _AE, _EO, _E, _YEO):
        plain.append(stem)
    if headword.endswith("하다"):
        plain = [body + _AE, stem + apart("여")]
    elif headword.endswith("르다"):
        plain += [stem[:-2] + _L + apart(syllable) for syllable in "라러"] + [stem + apart("러")]
    elif last == _B:
        open_stems.append(body + apart("우"))
        plain += [body + apart("워"), body + apart("와")]
    elif last == _H:
        plain += [body[:-1] + _AE, body[:-1] + _YAE]
    stems = [(shape, _AFTER_STEM) for shape in open_stems] + [(s, _AFTER_PLAIN) for s in plain]
    if last in (_D, _S):
        stems.append((body + _L if last == _D else body, _AFTER_CHANGED))
    elif last in (_L, _H):
        stems += [(body, _AFTER_DROPPED), (stem, re.compile("$"))]
    return stems


def headwords(word: str, zipf: Callable[[str], float]) -> list[str]:
    """The words that this may be a form of, likeliest first. `zipf` knows stems, without 다."""
    scores = {}
    for headword, stem in _candidates(word):
        if zipf(stem) and form_length(headword, word):
            is_verb = headword != stem
            length = len(stem) if len(word) > 1 else 0
            scores[headword] = (_is_sure(headword, word), length, zipf(stem), not is_verb)
    return sorted(scores, key=scores.__getitem__, reverse=True)


def _is_sure(headword: str, word: str) -> bool:
    """-습니다 follows the plain stem. And 매워요 is of 맵다, since 매우 is no verb's stem."""
    stem = headword.removesuffix("다")
    is_softened = headword in _SHORT_B_STEMS and word[1:2] in ("워", "웠", "와", "왔", "운", "울")
    return is_softened or (stem != headword and word.startswith(f"{stem}습니"))


def _candidates(word: str) -> Iterator[tuple[str, str]]:
    for length in range(1, len(word) + 1):
        start = word[:length]
        if _PARTICLES.fullmatch(word, length):
            yield start, start
        elif _AFTER_A_NOUN.match(word, length):
            yield start + ("하다" if word[length] in "하한할함합해했" else "되다"), start
        letters = apart(start)
        syllable = apart(start[-1])
        opened = letters[:-1] if len(syllable) == 3 else letters
        unmerged = [
            opened[:-1] + plain for plain, merged in _MERGED.items() if opened[-1] in merged
        ]
        closed = [opened + final for final in (_L, _B, _D, _S, _H)]
        for stem in map(together, [letters, opened, opened[:-1] + _A, *unmerged, *closed]):
            yield stem + "다", stem
        yield together(opened) + "르다", together(opened) + "르"
