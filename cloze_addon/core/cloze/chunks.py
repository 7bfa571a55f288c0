"""Chunks of words, the arrangements they form, and the ladder that runs through them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Self

from ..errors import OptionError, SizeRangeError
from ..options import Mode
from ..text.markup import Span
from .sentence import Sentence


@dataclass(frozen=True, slots=True)
class ChunkSize:
    """How many words a blank hides: from one to half the sentence, rounded up."""

    value: int
    word_count: int

    def __post_init__(self) -> None:
        if not 1 <= self.value <= self.largest(self.word_count):
            raise OptionError(
                f"A sentence of {self.word_count} words has chunk sizes from 1 to "
                f"{self.largest(self.word_count)}, not {self.value}."
            )

    @staticmethod
    def largest(word_count: int) -> int:
        return (word_count + 1) // 2

    @classmethod
    def between(cls, sentence: Sentence, smallest: int, largest: int | None) -> list[Self]:
        """The sizes of a range that the sentence allows."""
        allowed = min(cls.largest(sentence.word_count), max(map(len, sentence.blocks)))
        if smallest > allowed:
            raise SizeRangeError(smallest, allowed)
        values = range(smallest, min(allowed, largest or allowed) + 1)
        return [cls(value, sentence.word_count) for value in values]


@dataclass(frozen=True, slots=True)
class Chunk:
    start_index: int
    words: tuple[str, ...]

    def __post_init__(self) -> None:
        if self.start_index < 0 or not self.words:
            raise OptionError("A chunk has at least one word, and starts inside its sentence.")

    @property
    def size(self) -> int:
        return len(self.words)

    @property
    def end_index(self) -> int:
        """The index after its last word."""
        return self.start_index + len(self.words)


@dataclass(frozen=True, slots=True)
class Arrangement:
    """The chunks that one note hides."""

    sentence: Sentence
    chunks: tuple[Chunk, ...]

    def __post_init__(self) -> None:
        words = self.sentence.words
        if not self.chunks or any(
            words[chunk.start_index : chunk.end_index] != chunk.words for chunk in self.chunks
        ):
            raise OptionError("An arrangement needs chunks, all taken from its sentence.")
        for left, right in pairwise(self.chunks):
            if left.size != right.size or left.end_index > right.start_index:
                raise OptionError("Chunks must be of one size, in order, and must not overlap.")

    @property
    def blanks(self) -> tuple[Span, ...]:
        starts = [chunk.start_index for chunk in self.chunks]
        return blanks_at(self.sentence, starts, self.chunks[0].size)

    def to_anki_format(self, mode: Mode = Mode.ALL) -> str:
        return self.sentence.writer.write(self.blanks, numbers_in_mode(len(self.chunks), mode))


@dataclass(frozen=True, slots=True)
class ClozeSet:
    """One rung of the ladder: the arrangements of a sentence in one size."""

    sentence: Sentence
    size: ChunkSize

    def __post_init__(self) -> None:
        if self.size.word_count != self.sentence.word_count:
            raise OptionError("The chunk size belongs to a sentence of another length.")

    @property
    def arrangements(self) -> tuple[Arrangement, ...]:
        words, size = self.sentence.words, self.size.value
        return tuple(
            Arrangement(self.sentence, tuple(Chunk(at, words[at : at + size]) for at in starts))
            for starts in tile(self.sentence, size)
        )

    @property
    def count(self) -> int:
        return sum(1 for _ in tile(self.sentence, self.size.value))


def tile(sentence: Sentence, size: int) -> Iterator[Sequence[int]]:
    """The ladder: for each arrangement of this size, the words at which its chunks start."""
    if size == 1:
        yield from slide(sentence, size)
        return
    for block in sentence.blocks:
        fitting, spare = divmod(len(block), size)
        for shift in range(spare + 1 if fitting > 1 else fitting):
            yield block[shift : shift + fitting * size : size]


def slide(sentence: Sentence, size: int) -> Iterator[Sequence[int]]:
    """Like `tile`, with a single chunk at every position."""
    for block in sentence.blocks:
        for start in range(block.start, block.stop - size + 1):
            yield (start,)


def blanks_at(sentence: Sentence, starts: Sequence[int], size: int) -> tuple[Span, ...]:
    spans = sentence.spans
    return tuple([(spans[start][0], spans[start + size - 1][1]) for start in starts])


def numbers_in_mode(count: int, mode: Mode) -> Sequence[int]:
    return (1,) * count if mode == Mode.ALL else range(1, count + 1)
