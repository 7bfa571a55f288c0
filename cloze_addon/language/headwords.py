"""Reads headwords as dictionaries write them: "der Arzt, -Ä, e", "(sich) freuen", "bueno/a"."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from .traits import Traits, unmarked
from .unspaced import has_unspaced

_BRACKETED = r"\([^()]*\)|\[[^\[\]]*\]|【[^【】]*】|〔[^〔〕]*〕|<[^<>]*>|\{[^{}]*\}"
_BRACKETS = re.compile(_BRACKETED)
_ENTRY = re.compile(rf"(?:{_BRACKETED}|(?<=\d),(?=\d)|[^,;、，；|\n])+")
_ATTACHED_BRACKETS = re.compile(r"(?<=\w)\((\w+)\)|\((\w+)\)-?(?=\w)")
_PRONUNCIATION = re.compile(r"(?<!\S)/[^/]+/(?!\S)")
# A preposition with the case that it takes: "teilnehmen an + Dat".
_GOVERNED = re.compile(r"(?<=\w)(?: \w+)? ?\+.*")
# Brackets with the word in its other script: 林檎(りんご), りんご【林檎】.
_RESPELLED = re.compile(r"[^(【\[]+[(【\[]([\u3041-\u30ff]{2,}|[\u3400-\u9fff]\w*)[)】\]]\s*")
_FURIGANA = re.compile(r" ?[\u3005\u3400-\u9fff]+[(\[]([\u3041-\u30ff]+)[)\]]")
_GAP = re.compile(r"\.{2,}|[~〜+]")
_ELIDED = re.compile(r"(\w+')(.+)")
_DASHES = '-–—¨="'
_GRAMMAR = re.compile("m|f|n|nt|pl|sg|mf|nm|nf|v|vt|vi|adj|adv|prep|conj")


class Headword(NamedTuple):
    """One word or expression to look for."""

    words: tuple[str, ...]
    is_prefix: bool = False
    """Whether its last word stands for all that begin with it, like "best-"."""


def entries(text: str, traits: Traits) -> list[str]:
    """The several targets in a text, each with the notes that follow it: "Hund, -e" is one."""
    found: list[str] = []
    for entry in filter(None, map(str.strip, _ENTRY.findall(text))):
        if found and _is_note(entry, traits):
            found[-1] += f", {entry}"
        else:
            found.append(entry)
    return found


def read(text: str, traits: Traits) -> list[Headword]:
    """Every word or expression that the text may stand for."""
    found: list[Headword] = []
    for entry in entries(_PRONUNCIATION.sub("", unmarked(text)), traits):
        for spelling in dict.fromkeys(_spellings(_ENTRY.findall(entry)[0], traits)):
            for alternative in _alternatives(spelling, traits):
                found += _headwords(alternative, traits)
    return list(dict.fromkeys(found))


def loosened(headword: Headword, traits: Traits) -> Iterator[Headword]:
    """What may be left of it in a sentence: "se souvenir" of "se souvenir de", 공부 and 하다."""
    *first, last = headword.words
    if first and last.lower() in traits.prepositions:
        yield Headword(tuple(first))
    elif last.endswith("하다") and len(last) > 2:
        yield Headword((*first, last.removesuffix("하다"), "하다"))


def in_kana(text: str) -> str:
    """With each reading in place of its kanji: たべる for 食[た]べる."""
    return _FURIGANA.sub(r"\1", unmarked(text))


def _is_note(text: str, traits: Traits) -> bool:
    words = _BRACKETS.sub("", text).lower().replace(".", " ").replace("/", " ").split()
    return text[0] in _DASHES or all(
        _GRAMMAR.fullmatch(word) or word in traits.endings | traits.articles or word[0] in _DASHES
        for word in words
    )


def _spellings(entry: str, traits: Traits) -> Iterator[str]:
    """Without what is in brackets, and with it where it may be part of the word: "gern(e)"."""
    if has_unspaced(entry):
        yield _BRACKETS.sub("", entry).replace("・", "/")
        other = _RESPELLED.fullmatch(entry)
        if other and other[1] not in traits.variants:
            yield other[1]
    else:
        yield _BRACKETS.sub("", entry)
        yield _GOVERNED.sub("", _BRACKETS.sub("", entry.replace("(+", "+(")))
        yield _BRACKETS.sub("", _ATTACHED_BRACKETS.sub(r"\1\2", entry.replace(")-", ")")))


def _alternatives(spelling: str, traits: Traits) -> list[str]:
    first, *others = (part.strip() for part in re.split("/| [-–] (?=\\w{2})", spelling))
    others = [other for other in others if other and not _is_note(other, traits)]
    return others if others and first and _is_note(first, traits) else [first, *others]


def _headwords(text: str, traits: Traits) -> Iterator[Headword]:
    words = [word for token in _GAP.sub(" ", text).split() for word in _unelided(token, traits)]
    is_prefix = bool(words) and words[-1].endswith("-")
    words = [bare for word in words if (bare := word.strip('.!?¿¡:"«»“”„。*-–'))]
    words = [word for word in words if word.lower() not in traits.placeholders] or words
    while len(words) > 1 and words[0].lower() in traits.articles:
        del words[0]
    while len(words) > 1 and _GRAMMAR.fullmatch(words[-1]):
        del words[-1]
    if not words:
        return
    yield Headword(tuple(words), is_prefix)
    for ending, instead in traits.variants.items():
        plain = words[0].removesuffix(ending) + instead
        if words[0].endswith(ending) and len(plain) > 1:
            yield Headword((plain, *words[1:]))


def _unelided(token: str, traits: Traits) -> tuple[str, ...]:
    parts = _ELIDED.fullmatch(token)
    return parts.groups() if parts and parts[1][:-1].lower() in traits.elisions else (token,)
