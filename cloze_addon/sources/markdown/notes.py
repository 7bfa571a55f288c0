"""Turns a block into what the planner takes: a text to make clozes of, or a basic note."""

from functools import cached_property
from pathlib import Path

from ...core.cloze.writer import inert_html
from ...core.options import Mode, Options, Split
from ...core.recipe import Origin, Recipe
from ...core.wanted import BACK, BASIC, FRONT, WantedNote
from ..text.source import TextSource
from .blocks import BlockError, CardTag
from .images import Image, ImageFinder
from .origin import Stamp
from .rendering import Renderer
from .scan import PlacedBlock


class BlockNotes:
    def __init__(self, root: Path, *, convert_highlights: bool) -> None:
        self._finder = ImageFinder(root)
        self._convert_highlights = convert_highlights
        self.images: set[Image] = set()
        """Those that the blocks seen so far show."""

    def stamp(self, placed: PlacedBlock) -> Stamp:
        """Changes with anything that goes into the block's notes. Nothing is rendered."""
        block = placed.block
        images = self._finder.shown_in(f"{block.title}\n{block.body}", placed.page.file.path)
        self.images.update(images)
        keeps_highlights = "==" in block.body and not self._convert_highlights
        return Stamp.of(
            block, "==" * keeps_highlights, *placed.tags, *(image.media_name for image in images)
        )

    def text_source(self, placed: PlacedBlock, origin: Origin) -> TextSource:
        card_tag = placed.block.card_tag
        if card_tag is CardTag.LADDER:
            options = Options(split=Split.SENTENCES, html=True)
        else:
            options = Options(
                mode=Mode.ALL if card_tag is CardTag.CLOZE_ALL else Mode.SEQUENTIAL,
                pattern="marked",
                html=True,
                convert_highlights=self._convert_highlights,
            )
        title, body = self._render(placed, has_blanks=card_tag is not CardTag.LADDER)
        return TextSource(body, options, origin, prompt=title, tags=placed.tags, label=placed.label)

    def basic_note(self, placed: PlacedBlock, unit: str) -> WantedNote:
        title, body = self._render(placed, has_blanks=False)
        if not title:
            raise BlockError("The heading has no text for the front of the card. Add some.")
        if not body:
            raise BlockError("There is nothing below the heading for the back of the card.")
        fields = {FRONT: inert_html(title, html=True), BACK: inert_html(body, html=True)}
        # Ranked like a note of marked blanks, so that the two kinds are studied in file order.
        return WantedNote(BASIC, unit, BASIC, fields, Recipe(), placed.tags, rank=(1, 0))

    def _render(self, placed: PlacedBlock, *, has_blanks: bool) -> tuple[str, str]:
        folder = placed.page.file.path.parent
        title = self._renderer.title(placed.block.title, folder)
        body = self._renderer.body(placed.block.body, folder, has_blanks=has_blanks)
        self.images.update(title.images, body.images)
        return title.html, body.html

    @cached_property
    def _renderer(self) -> Renderer:
        return Renderer(self._finder, highlights_are_blanks=self._convert_highlights)
