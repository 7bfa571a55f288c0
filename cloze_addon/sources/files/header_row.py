"""Tells a table's header from its title above and its data below."""

import re
from collections.abc import Callable, Collection, Sequence

from .delimited import Row

_MAX_TITLE_ROWS = 10
_SAMPLE_ROWS = 50
_COLUMN_WORDS_BY_LANGUAGE = """
    sentence sentences text prompt translation front back question answer word words term
    meaning definition gloss example examples expression phrase reading hint note notes tag tags
    extra id level pos source target audio vocabulary vocab hanzi pinyin kanji kana romaji
    simplified traditional english chinese japanese german french spanish italian korean russian
    thai arabic portuguese en zh ja de fr es
    satz wort übersetzung bedeutung beispiel vorderseite rückseite deutsch englisch
    mot traduction sens exemple recto verso français anglais
    frase oración palabra traducción significado ejemplo español inglés
    句子 例句 单词 單詞 词语 汉字 拼音 翻译 翻譯 意思 释义 中文 英文
    例文 単語 意味 読み 日本語 英語
"""
_COLUMN_WORDS = frozenset(_COLUMN_WORDS_BY_LANGUAGE.split())
SENTENCE_HEADINGS = (
    *("sentence", "sentences", "text", "satz", "oración", "frase", "句子", "例句", "例文"),
    *("expression", "example", "front"),
)
_LABEL = re.compile(r"[^\W\d][\w ()/#-]{0,39}")

# Traits that set data apart from the name above it.
_DATA_TRAITS: tuple[Callable[[str], bool], ...] = (
    lambda cell: cell[0].isdigit(),
    lambda cell: cell[-1] in ".?!。？！" and len(cell) > 3,
    lambda cell: max(cell) > "\u036f",  # beyond the Latin script
)


def find_header(rows: Sequence[Row], width: int, names: Collection[str] = ()) -> int | None:
    """The header's index, if there is one. `names` are columns that the user asked for."""
    asked = {name.strip().casefold() for name in names}
    widest_title = 0
    for index, row in enumerate(rows[: _MAX_TITLE_ROWS + 1]):
        filled = [cell for cell in row.cells if cell]
        # A title is narrower than its table; above a single column there is no telling.
        if len(filled) > widest_title and (width == 1 or len(filled) > 1):
            if asked.intersection(cell.casefold() for cell in filled):
                return index
            if 2 * len(filled) >= width and _is_header(row, rows[index + 1 :][:_SAMPLE_ROWS]):
                return index
        widest_title = max(widest_title, len(filled))
        if widest_title >= width:
            break
    return None


def find_lone_header(rows: Sequence[Row]) -> int | None:
    """The index of a lone cell that heads a column of sentences, at the top or below a title."""
    for index, row in enumerate(rows[:_MAX_TITLE_ROWS]):
        if row.width > 1:
            break
        below = [" ".join(filter(None, other.cells)) for other in rows[index + 1 :][:_SAMPLE_ROWS]]
        if row.cells[0].casefold() in ("sentence", "text") and _are_sentences(below):
            return index if index < 2 or rows[index - 1].line < row.line - 1 else None
    return None


def names_a_column(cells: Sequence[str]) -> bool:
    """Whether a header is known by its words, and not only guessed from its looks."""
    return any(map(_is_column_name, cells))


def _is_header(row: Row, below: Sequence[Row]) -> bool:
    filled = [cell for cell in row.cells if cell]
    named = sum(map(_is_column_name, filled))
    # Half is not enough: "answer, Lösung" is a row of a vocabulary list.
    if 2 * named > len(filled):
        return True
    if len(filled) < 2 or not all(_LABEL.fullmatch(cell) or cell == "#" for cell in filled):
        return False
    columns = [
        (cell, [other.cells[column] for other in below if column < len(other.cells)])
        for column, cell in enumerate(row.cells)
        if cell
    ]
    if any(name.casefold() in SENTENCE_HEADINGS and _are_sentences(c) for name, c in columns):
        return True
    unlike = sum(_is_unlike(*column) for column in columns)
    is_terse = all(len(cell.split()) == 1 for cell in filled)
    return unlike > 0 and (named > 0 or (is_terse and 2 * unlike >= len(filled)))


def _is_column_name(cell: str) -> bool:
    words = re.findall(r"[^\W\d_]+", cell.casefold())
    return bool(words and _LABEL.fullmatch(cell)) and _COLUMN_WORDS.issuperset(words)


def _are_sentences(column: Sequence[str]) -> bool:
    count = sum(cell.count(" ") > 1 or cell.endswith(tuple(".?!。？！")) for cell in column)
    return 2 * count > len(column)


def _is_unlike(name: str, column: Sequence[str]) -> bool:
    cells = [cell for cell in column if cell]
    return len(cells) > 1 and any(
        not has_trait(name) and sum(map(has_trait, cells)) >= 0.9 * len(cells)
        for has_trait in _DATA_TRAITS
    )
