"""Finds where sentences end in visible plain text."""

import re
import unicodedata

from ...language.unspaced import has_unspaced

# These end a sentence with or without a space after them.
_FULL_STOPS = "。｡？！।॥؟۔։።။។"
_STOPS = re.compile(f"[.?!…‼⁇⁈⁉．{_FULL_STOPS}]+")
# French sets a space before its closing quote; German closes with the marks that open elsewhere.
_CLOSERS = re.compile(r"""(?:[)\]}"'”’“‘«»‹›」』）】》〉〕］]|[ \xa0\u202f][»›](?!\w))*""")
_CLOSERS_WITHOUT_SPACES = re.compile(r"[)\]”’»」』）】》〉〕］]*")
_FOOTNOTES = re.compile(r"(?:\[\d{1,3}\])*")
_NEXT_WORD = re.compile(r"""\s*[(\["'“‘„‚«»‹¿¡—–-]{0,3}\s?(\w{1,20}\.?|\S|$)""")
_LAST_WORD = re.compile(r"[\w.]*\Z")
_INITIALS = re.compile(r"(?:[^\W\d]{1,2}\.)+[^\W\d]|[^\W\d]")
_ORDINAL = re.compile(r"\d{1,3}|\d{1,2}\.\d{1,2}|[IVX]{1,5}")
_QUOTING_PARTICLE = re.compile("と(?!ころ|ても|もかく|にかく|きどき)|って|[のをがはに]、?")
_LONGEST_ABBREVIATION = 12
_LONGEST_QUOTE = 500


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# Something always follows these, so their dot is never a sentence's.
_LEADING_ABBREVIATIONS = _words(
    """Mr Mrs Ms Mx Messrs Dr Drs Prof Rev Hon Gen Col Capt Lt Sgt Maj Adm Gov Sen Rep Pres Mt Ft
    e.g E.g i.e I.e cf Cf vs viz approx esp incl
    Hl Hr Hrn Fr Frl Dipl Ing z.B Z.B d.h bzw ca Ca vgl Vgl ggf evtl inkl exkl sog bspw zzgl
    geb gest engl lat dt frz griech
    MM Mme Mmes Mlle Mgr Pr Ste p.ex env av apr"""
)
# These may also close a sentence, which shows in the word after them.
_ABBREVIATIONS = _words(
    """etc al Inc Ltd Co Corp Bros Jr Sr St Ave Blvd Rd Dept Univ Ph.D lb lbs oz ft
    Jan Feb Aug Sep Sept Oct Nov Dec Apr Okt Dez janv févr juil sept oct nov déc
    usw Str Mio Mrd Jh Jhd Chr Std Tsd bd éd"""
)
# Ordinary words too, unless a number follows.
_BEFORE_NUMBERS = _words(
    "no nos nr fig figs vol ch chap pp art sec eq ed op abb abs bd kap tel tél mar jun jul ex est"
)
# Capitalised, these start a sentence rather than continue a name or follow an ordinal.
_SENTENCE_STARTERS = _words(
    """The A An This That These Those There It Its He She We They I You His Her Our Their My Your
    But And Or So Then Now However In On At As If When While What Who Why How After For Yet
    Since Because Although Some Many Most
    Der Die Das Den Dem Ein Eine Er Sie Es Wir Ich Du Ihr Man Aber Und Dann Doch Im Am Dies Diese
    Le La Les Un Une Il Ils Elle Elles Nous Vous Je Ce Cette Ces Mais Et Puis En Dans
    Depuis Après Pour Quand"""
)
# In German a number with a dot is an ordinal, which these words announce or follow.
_BEFORE_ORDINALS = _words(
    """am im vom zum zur beim der die das den dem des ein eine einen seit bis ab und jeden
    sein seine seinen seinem seiner ihr ihre ihren ihrem ihrer mein meine meinen meinem"""
)
_AFTER_ORDINALS = _words(
    """Januar Februar März April Mai Juni Juli August September Oktober November Dezember
    Jahrhundert Jahrhunderts Jh Geburtstag Klasse Platz Mal Stock Auflage Weltkrieg"""
)


def sentence_ends(text: str) -> list[int]:
    """The offsets just after each sentence's stop and its closing quotes or brackets.

    Text that trails off without a stop has no offset, and a line break counts as a space.
    """
    ends: list[int] = []
    for stop in _STOPS.finditer(text):
        sentence_start = ends[-1] if ends else 0
        if any(mark in _FULL_STOPS for mark in stop[0]):
            end = _full_stop_end(text, stop, sentence_start)
        else:
            end = _spaced_stop_end(text, stop, sentence_start)
        if end is not None:
            ends.append(end)
    return ends


def _skip(pattern: re.Pattern[str], text: str, offset: int) -> int:
    match = pattern.match(text, offset)
    return match.end() if match else offset


def _full_stop_end(text: str, stop: re.Match[str], sentence_start: int) -> int | None:
    end = _skip(_CLOSERS_WITHOUT_SPACES, text, stop.end())
    # A straight quote may as well open the next sentence; it closes only what this one opened.
    opened = text.count('"', max(sentence_start, end - _LONGEST_QUOTE), end) % 2 == 1
    if text.startswith('"', end) and (opened or not text[end + 1 : end + 2].isalnum()):
        end += 1
    is_quoted = end > stop.end()
    if is_quoted and (_QUOTING_PARTICLE.match(text, end) or text.startswith(("，", "、"), end)):
        return None
    return None if _STOPS.match(text, end) else end


def _spaced_stop_end(text: str, stop: re.Match[str], sentence_start: int) -> int | None:
    end = _skip(_FOOTNOTES, text, _skip(_CLOSERS, text, stop.end()))
    if end < len(text) and not text[end].isspace():
        # Chinese and Japanese are also typed with ASCII stops, and no space after them.
        neighbours = (text[stop.start() - 1 : stop.start()], text[end])
        is_cjk = all(
            has_unspaced(letter) and unicodedata.east_asian_width(letter) == "W"
            for letter in neighbours
        )
        return end if is_cjk and stop[0][-1] in "?!．" and end == stop.end() else None
    match = _NEXT_WORD.match(text, end)
    following = match[1] if match else ""
    if not following:
        return end
    if following[0].islower() or following[0] in ",;:.?!…":
        return None
    if stop[0] != ".":
        trails_off = stop[0][-1] in ".…"
        return None if trails_off and (following == "I" or not following[0].isupper()) else end
    is_closed = end > stop.end() and text[stop.end()] != ")"
    before = text[max(sentence_start, stop.start() - 3 * _LONGEST_ABBREVIATION) : stop.start()]
    return end if is_closed or _dot_ends_sentence(before, following) else None


def _dot_ends_sentence(before: str, following: str) -> bool:
    match = _LAST_WORD.search(before[-_LONGEST_ABBREVIATION:])
    word = match[0] if match else ""
    earlier_words = before.removesuffix(word).split()
    if word in _LEADING_ABBREVIATIONS:
        return False
    if word.lower() in _BEFORE_NUMBERS and following[0].isdigit():
        return False
    if _ORDINAL.fullmatch(word):
        if not earlier_words:
            return False  # the number of a list item
        if following.rstrip(".") in _AFTER_ORDINALS:
            return False
        if earlier_words[-1].lower() in _BEFORE_ORDINALS:
            return following in _SENTENCE_STARTERS
    is_suffix = before.removesuffix(word).endswith(("'", "’", "°", "/"))  # it's, 20 °C, km/h
    if word in _ABBREVIATIONS or (_INITIALS.fullmatch(word) and word.isascii() and not is_suffix):
        return following in _SENTENCE_STARTERS
    return not (len(word) == 1 and word.isupper() and not is_suffix)
