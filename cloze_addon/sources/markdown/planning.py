"""Plans the sync of a Markdown file or folder."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import count
from pathlib import Path
from typing import NoReturn

from anki.collection import Collection
from anki.decks import DEFAULT_DECK_ID
from anki.errors import BackendError
from anki.notes import NoteId

from ...core.errors import ClozeError, TooManyNotesError
from ...core.recipe import Origin
from ...core.report import Notice, Progress, tracked
from ...core.text.canonical import digest
from ...core.wanted import BASIC, CLOZE
from ...store.collection import check_deck
from ...store.errors import NotEditableError
from ...store.notetypes import STATE_FIELD
from ...store.reading import read_generated, read_notes
from ...store.stored import GeneratedNote, Groups, is_current
from ...sync.plan import Group, Match, Plan, Policy, Update
from ...sync.planning import Planning
from ..text.planning import Texts
from .blocks import Block, BlockError, CardTag
from .claims import StoredBlock, settle_claims
from .files import FileNotWrittenError, write_markers
from .images import Image
from .notes import BlockNotes
from .origin import Home, Stamp
from .rendering import unshown_embeds
from .scan import Page, PlacedBlock, Scan

SYNC_MARKDOWN = "Sync Markdown"

_GROUP_PREFIX = "m"
_FOREIGN = (
    "Its marker names a note that was not made from Markdown by this add-on, so it is left to "
    "the tool that made it. Remove the marker to get a new note."
)
_READ_ONLY = "The file is read-only, so the block cannot be given its marker. Make it writable."


class MarkdownKind:
    def refresh(self, planning: Planning, groups: Groups) -> None:
        """Files are read only by `plan_markdown`."""
        for notes in groups:
            planning.add_unchanged(notes)

    def describe(self, origin: Origin) -> str:
        return Home.of(origin).path

    def reopen(self, col: Collection, note: GeneratedNote) -> NoReturn:
        file = self.describe(note.state.shared.origin)
        raise NotEditableError(f"This note comes from {file}. Edit that file, then sync.")


def plan_markdown(
    col: Collection,
    policy: Policy,
    progress: Progress,
    *,
    path: Path,
    default_deck: str = "",
    convert_highlights: bool = True,
) -> Plan:
    """An empty `default_deck` stands for Anki's own."""
    planning = Planning(col, SYNC_MARKDOWN, policy, progress)
    stored = StoredBlock.among(read_generated(col).groups)
    scan = Scan.of(path, {block.origin for block in stored})
    for file in tracked(scan.listing.markdown_files, progress):
        scan.read(file)
    planning.skipped += scan.problems

    notes = BlockNotes(scan.root, convert_highlights=convert_highlights)
    foreign = _foreign_markers(col, scan, stored)
    # Foreign blocks claim too, though last, or one damaged note would orphan its ladder.
    placed_blocks = sorted(scan.placed_blocks, key=lambda placed: placed.block.marker in foreign)
    stamps = {placed: notes.stamp(placed) for placed in placed_blocks}
    claims = settle_claims(scan, stamps, stored)
    blocks = _BlockPlanning(planning, scan, notes, default_deck, {block.key for block in stored})
    for placed in tracked(scan.placed_blocks, progress):
        try:
            if fault := foreign.get(placed.block.marker) or placed.block.fault:
                raise BlockError(fault)
            blocks.add(placed, stamps[placed], claims.get(placed))
        except TooManyNotesError:
            raise
        except ClozeError as error:
            planning.skipped.append(placed.notice(error))
    claimed = set(claims.values())
    _add_orphans(planning, scan, [block for block in stored if block not in claimed])

    return _with_write_back(planning, blocks.placed_blocks, notes)


def _foreign_markers(
    col: Collection, scan: Scan, stored: Sequence[StoredBlock]
) -> dict[int | None, str]:
    """The markers that name a note we may not touch, each with the reason."""
    ours = {note.id for block in stored for note in block.notes}
    found = read_notes(
        col, filter(None, {placed.block.marker for placed in scan.placed_blocks} - ours)
    )
    reasons = {notice.note_id: notice.reason for notice in found.unreadable}
    return reasons | {note.id: _FOREIGN for note in (*found.others, *found.generated)}


def _add_orphans(planning: Planning, scan: Scan, unclaimed: Sequence[StoredBlock]) -> None:
    covers = cache(scan.covers)
    planning.orphans += (note for b in unclaimed if covers(b.origin) for note in b.notes)
    places = dict.fromkeys(map(scan.hidden_by, {block.origin for block in unclaimed}))
    planning.skipped += (
        scan.unseen_notice(place)
        for place in sorted(filter(None, places))
        if place not in scan.listing.unreadable  # reported in any case
    )


def _with_write_back(
    planning: Planning, placed_blocks: Mapping[str, PlacedBlock], notes: BlockNotes
) -> Plan:
    plan = planning.finish()
    gone = {*plan.remove, *(item.stored for item in plan.rebuild)}
    added = {create.group for create in plan.create}
    added.update(item.stored.state.group for item in plan.rebuild if item.stored.state)
    markers: dict[str, NoteId | None] = {}
    skipped = list(plan.skipped)
    for group in planning.groups:
        placed = placed_blocks[group.key]
        staying = [note.id for note in group.stored if note not in gone]
        if placed.block.marker in staying or not (staying or group.key in added):
            continue
        if placed.page.is_writable:
            markers[group.key] = staying[0] if staying else None
        else:
            skipped.append(placed.notice(_READ_ONLY))
    images = [image for image in notes.images if not is_in_media(planning.col, image)]
    write_back = WriteBack(placed_blocks, markers, images) if images or markers else None
    return replace(plan, skipped=skipped, after_write=write_back)


class _BlockPlanning:
    """Gives each block's group to the planning."""

    def __init__(
        self, planning: Planning, scan: Scan, notes: BlockNotes, default_deck: str, keys: set[str]
    ) -> None:
        self.placed_blocks: dict[str, PlacedBlock] = {}
        self._planning = planning
        self._texts = Texts(planning)
        self._notes = notes
        self._keys = keys
        self._origin = cache(lambda page, previous: scan.origin(page, previous, default_deck))
        self._check_deck = cache(lambda name: check_deck(planning.col, name))
        self._ankis_default = planning.col.decks.name(DEFAULT_DECK_ID)

    def add(self, placed: PlacedBlock, stamp: Stamp, stored: StoredBlock | None) -> None:
        if not stored and not placed.page.is_writable:
            raise BlockError(_READ_ONLY)
        origin = self._origin(placed.page, stored and stored.origin)
        deck = placed.page.deck or origin.default_deck or self._ankis_default
        self._check_deck(deck)
        key = stored.key if stored else self._new_key(placed, stamp)
        group = Group(key, origin.to_origin(), deck, stamp=stamp.encode(), owns_deck=True)
        self.placed_blocks[key] = placed
        if stored and is_current(stored.notes, stamp.encode()):
            self._keep(group, stored.notes)
        else:
            self._revise(group, placed, stamp, stored)

    def _new_key(self, placed: PlacedBlock, stamp: Stamp) -> str:
        """Two computers give a new block the same key, which lets a later sync find the twins."""
        name = placed.page.name, stamp.title, stamp.body
        keys = (_GROUP_PREFIX + digest(*name, str(number)) for number in count())
        key = next(key for key in keys if key not in self._keys)
        self._keys.add(key)
        return key

    def _keep(self, group: Group, notes: Sequence[GeneratedNote]) -> None:
        group.untouched += notes
        group.stamp = None
        self._planning.add(group)
        for note in notes:
            if note.state.shared.origin != group.origin:
                state = note.state._replace(shared=replace(note.state.shared, origin=group.origin))
                self._planning.bookkeeping.append(
                    Update(note, {STATE_FIELD: state.encode()}, note.tags)
                )

    def _revise(
        self, group: Group, placed: PlacedBlock, stamp: Stamp, stored: StoredBlock | None
    ) -> None:
        planning, card_tag = self._planning, placed.block.card_tag
        note_kind = BASIC if card_tag is CardTag.BASIC else CLOZE
        notes = stored.notes if stored else ()
        same_kind = [note for note in notes if note.note_type.kind == note_kind]
        earlier_errors = len(self._texts.errors)
        if card_tag is CardTag.BASIC:
            planning.add_keyed(group, [self._notes.basic_note(placed, group.key)], same_kind)
        else:
            source = self._notes.text_source(placed, group.origin)
            # A mode switched in the Browser lasts until the block's tag has something to say.
            keeps_mode = stored and (
                stored.stamp == stamp or stored.stamp.card_tag == stamp.card_tag == CardTag.LADDER
            )
            self._texts.add(
                group, source, same_kind, mode=None if keeps_mode else source.options.mode
            )
        planning.warnings += (
            placed.notice(f"“{name}” is no image, so the card shows only its name.")
            for name in unshown_embeds(placed.block.body)
        )
        if len(self._texts.errors) > earlier_errors:
            # It is read, and reported, again next time.
            group.stamp = stamp._replace(setting="").encode() if group.matches else None
        self._change_kind(group, [note for note in notes if note.note_type.kind != note_kind])

    def _change_kind(self, group: Group, others: Sequence[GeneratedNote]) -> None:
        """Between basic and cloze, one old note is rebuilt as the first new one."""
        if not others:
            return
        if group.stamp is None:
            group.untouched += others
            return
        cards = self._planning.cards(others)
        heir = max(others, key=lambda note: any(card.is_studied for card in cards[note.id]))
        is_continued = not group.stored
        if is_continued:
            group.matches[0] = Match(group.matches[0].wanted, heir)
        group.matches += (Match(None, n) for n in others if not (is_continued and n is heir))


def is_in_media(col: Collection, image: Image) -> bool:
    return Path(col.media.dir(), image.media_name).exists()


@dataclass(frozen=True)
class WriteBack:
    """Follows the transaction. If it is cut short, the next sync finds what is missing."""

    # By group.
    placed_blocks: Mapping[str, PlacedBlock]
    # The note that each marker is to name, or None for one that the plan adds.
    markers: Mapping[str, NoteId | None]
    images: Sequence[Image]

    def __call__(self, col: Collection, added: Mapping[str, NoteId]) -> list[Notice]:
        """Returns what could not be done."""
        failures = []
        for image in self.images:
            try:
                col.media.write_data(image.media_name, image.path.read_bytes())
            except (OSError, BackendError) as error:
                failures.append(Notice(str(image.path), f"The image was not copied: {error}"))
        by_page: dict[Page, dict[Block, int]] = {}
        for group, note_id in self.markers.items():
            placed = self.placed_blocks[group]
            by_page.setdefault(placed.page, {})[placed.block] = note_id or added[group]
        for page, note_ids in by_page.items():
            try:
                write_markers(page.file, note_ids)
            except FileNotWrittenError as error:
                failures.append(PlacedBlock(page, next(iter(note_ids))).notice(error))
        return failures
