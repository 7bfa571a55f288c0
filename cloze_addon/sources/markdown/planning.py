"""Plans the sync of a Markdown file or folder."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache, cached_property
from pathlib import Path

from anki.collection import Collection
from anki.decks import DEFAULT_DECK_ID, DeckId

from ...core.errors import ClozeError, NewerVersionError, TooManyNotesError
from ...core.plurals import counted
from ...core.report import Notice, Progress, tracked
from ...core.text.canonical import digest
from ...core.wanted import BASIC, CLOZE
from ...store.collection import check_deck
from ...store.format_1 import name_digest, path_digests
from ...store.reading import read_notes
from ...store.roster import is_current
from ...store.state import SET_ID_LENGTH
from ...store.stored import GeneratedNote, StoredNote
from ...sync.plan import Group, Match, Plan, Policy
from ...sync.planning import Planning, Studied
from ...sync.twins import find_twins
from ..repairing import repair
from ..text.learner import for_learner
from ..text.planning import Texts
from ..text.source import TextSource, refuse_a_flood
from .adoption import AdoptedNote, Adoption, match_adopted
from .blocks import MARKER, BlockError, CardTag
from .claims import GROUP_PREFIX, StoredBlock, in_their_place, settle_claims
from .items import heirs_among
from .notes import BlockNotes, Content, Presets
from .origin import MARKDOWN, Folders, Home, Stamp
from .scan import Page, PlacedBlock, Scan
from .write_back import READ_ONLY, add_write_back

SYNC_MARKDOWN = "Update from Markdown"

_ONE_NOTE_TAGS = (CardTag.CLOZE, CardTag.CLOZE_ALL, CardTag.BASIC)
_NOT_FROM_MARKDOWN = (
    "Its marker names a note that this add-on made from another source. "
    "Remove the marker to get a new note."
)
_NO_CARDS = (
    "No cards found. To make one, add #anki-cloze to a heading, and put {braces} around a word in "
    "the text below it."
)
_ADOPTABLE = (
    "Its marker names a note of another tool. Take it over (“adopt”), and it follows this block, "
    "with its note type, cards and history."
)


def plan_markdown(
    col: Collection,
    policy: Policy,
    progress: Progress,
    *,
    path: Path,
    default_deck: str = "",
    convert_highlights: bool = True,
    presets: Presets | None = None,
) -> Plan:
    """An empty `default_deck` stands for Anki's own."""
    planning, adoption = Planning(col, SYNC_MARKDOWN, policy, progress), Adoption(col)
    found = planning.read()
    repair(planning, found)
    stored = StoredBlock.among(adoption.adopted() | found.groups)
    scan = Scan(path, list({block.home for block in stored}), Folders.load(col))
    for file in tracked(scan.listing.markdown_files, progress):
        scan.read(file)
    planning.skipped += scan.problems
    foreign, refusals = _foreign_markers(planning, scan, stored)

    # Such blocks claim too, though last, or one damaged note would orphan its ladder.
    last = foreign.keys() | refusals.keys()
    in_order = sorted(scan.placed_blocks, key=lambda placed: placed.block.marker in last)
    stamps = {placed: Stamp.of(placed.block) for placed in in_order}
    vault = scan.settle_vault(*in_their_place(stamps, stored))
    claims = settle_claims(scan, stamps, stored)
    notes = BlockNotes(scan.root, presets or {}, convert_highlights=convert_highlights)
    blocks = _BlockPlanning(planning, scan, notes, adoption, vault, default_deck, stored)
    new = [p for p in in_order if p not in claims and p.block.marker not in last]
    refuse_a_flood(blocks.sources(tracked(new, progress)))
    for placed in tracked(scan.placed_blocks, progress):
        marker = placed.block.marker
        try:
            if fault := refusals.get(marker) or placed.block.fault:
                raise BlockError(fault)
            if marker not in foreign:
                blocks.add(placed, stamps[placed], claims.get(placed))
            elif policy.adopt:
                blocks.adopt(placed, stamps[placed], foreign[marker])
                refusals[marker] = "An earlier block has the same marker. Update again."
            else:
                adoption.check_foreign(foreign[marker], placed)
                planning.adoptable.append(Notice(placed.label, _ADOPTABLE, marker))
                planning.skipped.append(planning.adoptable[-1])
        except TooManyNotesError:
            raise
        except ClozeError as error:
            planning.skipped.append(placed.notice(error))
    claimed = set(claims.values())
    _add_orphans(planning, scan, [block for block in stored if block not in claimed])
    add_write_back(planning, scan, notes, blocks.placed_blocks)
    if not (scan.placed_blocks or planning.skipped or planning.warnings or planning.orphans):
        planning.warnings.append(Notice(scan.chosen.name, _NO_CARDS))
    return planning.finish()


def _foreign_markers(
    planning: Planning, scan: Scan, stored: Sequence[StoredBlock]
) -> tuple[dict[int | None, StoredNote], dict[int | None, str]]:
    """By marker: the notes of other tools, and why other notes may not be touched."""
    ours = {note.id for block in stored for note in block.notes}
    markers = {placed.block.marker or 0 for placed in scan.placed_blocks}
    strays = {
        int(marker[1]): (page, marker.start())
        for page in scan.pages
        for marker in MARKER.finditer(page.file.content.text)
        if int(marker[1]) not in markers
    }
    found = read_notes(planning.col, (markers | strays.keys()) - ours)
    foreign: dict[int | None, StoredNote] = {note.id: note for note in found.others}
    unread = [*scan.other_syntax()]
    untagged = dict(place for marker, place in reversed(strays.items()) if marker in foreign)
    unread += ((page.label_at(at), "a marker with no card tag") for page, at in untagged.items())
    if unread:
        files = len({label.rpartition(":")[0] for label, _ in unread})
        reason = (
            f"Cards in another tool's syntax ({', '.join(dict.fromkeys(s for _, s in unread))}) "
            f"are not read, in {counted(files, 'file')}. Their notes "
            "stay as they are. Under a heading with a card tag, such a note can be taken over."
        )
        planning.warnings.append(Notice(unread[0][0], reason))
    refusals = {notice.note_id: notice.reason for notice in found.unreadable}
    for note in found.generated:
        is_newer = note.state.shared.origin.kind == MARKDOWN
        refusals[note.id] = str(NewerVersionError()) if is_newer else _NOT_FROM_MARKDOWN
    return foreign, refusals


def _add_orphans(planning: Planning, scan: Scan, unclaimed: Sequence[StoredBlock]) -> None:
    covers = cache(scan.covers)
    for block in unclaimed:
        if covers(block.home):
            copies = find_twins(block.notes, Studied(planning, block.notes)).copies
            planning.orphans += (note for note in block.notes if note not in copies)
    places = dict.fromkeys(map(scan.hidden_by, {block.home for block in unclaimed}))
    planning.skipped += (
        scan.unseen_notice(place)
        for place in sorted(filter(None, places))
        if place not in scan.listing.unreadable  # reported in any case
    )


class _BlockPlanning:
    """Gives each block's group to the planning."""

    def __init__(
        self,
        planning: Planning,
        scan: Scan,
        notes: BlockNotes,
        adoption: Adoption,
        vault: str,
        default_deck: str,
        stored: Sequence[StoredBlock],
    ) -> None:
        self.placed_blocks: dict[str, PlacedBlock] = {}
        self._planning = planning
        self._scan = scan
        self._notes = notes
        self._adoption = adoption
        self._vault = vault
        self._default_deck = default_deck
        self._keys = {block.key for block in stored}
        self._keys_tried: Counter[tuple[str, ...]] = Counter()
        self._content = cache(notes.content)
        self._home = cache(self._home_of)
        self._origin = cache(Home.to_origin)
        self._check_deck = cache(lambda name: check_deck(planning.col, name))

    def sources(self, blocks: Iterable[PlacedBlock]) -> Iterator[TextSource]:
        """The texts of the cloze blocks. `add` reports a block that cannot be read."""
        for placed in blocks:
            if placed.block.fault or not placed.page.is_writable:
                continue
            with suppress(ClozeError):
                if (content := self._content(placed)).options:
                    yield content.text_source(self._origin(self._home(placed.page, None)))

    def add(self, placed: PlacedBlock, stamp: Stamp, stored: StoredBlock | None) -> None:
        if not stored and not placed.page.is_writable:
            raise BlockError(READ_ONLY)
        is_adopted = bool(stored and isinstance(stored.notes[0], AdoptedNote))
        stamp = stamp._replace(setting=self._notes.setting(placed, is_adopted=is_adopted))
        home = self._home(placed.page, stored and stored.home)
        deck, former = placed.page.named_deck or None, None
        # Another tool had its own rules for folders, so its cards move only if the file says so.
        if stored and not (deck or is_adopted):
            former = self._left(stored.home, home)
        if former or not stored:
            deck = self._deck(placed.page, home)
        if deck:
            self._check_deck(deck)
        key = stored.key if stored else self._new_key(placed, stamp)
        group = Group(key, self._origin(home), deck, stamp=stamp.encode())
        group.owns_deck, group.former_deck = bool(placed.page.named_deck), former
        group.set_id, group.label = home.vault[:SET_ID_LENGTH], placed.label
        group.is_rewording = bool(stored and stored.stamp.has_text_of(stamp))
        self.placed_blocks[key] = placed
        if stored and is_current(stored.notes, stamp.encode()):
            self._keep(group, stored)
            return
        if stored and is_adopted:
            content = self._revise_adopted(group, placed, stored)
        else:
            self._revise(group, content := self._content(placed), stamp, stored)
        self._planning.warnings += map(placed.notice, content.warnings)

    def adopt(self, placed: PlacedBlock, stamp: Stamp, foreign: StoredNote) -> None:
        key, home = self._new_key(placed, stamp), self._home(placed.page, None)
        note = self._adoption.take_over(foreign, placed, key, self._origin(home))
        self.add(placed, stamp, StoredBlock(key, [note], home, Stamp()))

    def _home_of(self, page: Page, previous: Home | None) -> Home:
        """Where a block's file is. Stored values are kept, so that two computers agree."""
        vault = self._vault
        deck: str | None = self._default_deck and name_digest(self._default_deck)
        if previous and self._scan.folders.root(previous) == self._scan.root:
            vault = previous.vault
        if previous and not previous.vault:  # nor is its default deck known, then
            deck = "?"
        elif previous and (page.deck or previous.default_deck is not None):
            deck = previous.default_deck
        return Home(vault, page.home_path, self._scan.is_alone, deck)

    def _deck(self, page: Page, home: Home) -> str | None:
        """The deck for a file's new notes. None if its default deck no longer exists."""
        return page.deck or self._decks_by_digest.get(home.default_deck or "")

    @cached_property
    def _decks_by_digest(self) -> dict[str, str]:
        decks = self._planning.col.decks
        names = (self._default_deck, *(deck.name for deck in decks.all_names_and_ids()))
        by_name = {name_digest(name): name for name in names}
        by_path = {path_digests(name.replace("::", "/")): name for name in names}
        return by_path | by_name | {"": decks.name(DEFAULT_DECK_ID)}

    def _left(self, old: Home, new: Home) -> DeckId | None:
        """The deck that a block's former folder gave it, if the block is now in another."""
        before, after = (home.path.rpartition("/")[0] for home in (old, new))
        name = self._decks_by_digest.get(before or old.default_deck or "")
        return self._planning.col.decks.id_for_name(name) if name and before != after else None

    def _new_key(self, placed: PlacedBlock, stamp: Stamp) -> str:
        """A key for a new block, the same on every computer, so that doubles are found."""
        name = placed.page.name, stamp.title, stamp.body
        while (key := GROUP_PREFIX + digest(*name, str(self._keys_tried[name]))) in self._keys:
            self._keys_tried[name] += 1
        self._keys.add(key)
        return key

    def _keep(self, group: Group, stored: StoredBlock) -> None:
        group.untouched += stored.notes
        group.stamp = None
        self._planning.add(group)
        if self._origin(stored.home) != group.origin:
            for note in stored.notes:
                state = note.state._replace(shared=replace(note.state.shared, origin=group.origin))
                self._planning.restate(note, state)

    def _revise_adopted(self, group: Group, placed: PlacedBlock, stored: StoredBlock) -> Content:
        note, *others = stored.notes
        assert isinstance(note, AdoptedNote)
        self._adoption.check(note, placed)
        content = self._notes.content(placed, is_adopted=True)
        group.matches.append(match_adopted(content, note))
        group.untouched += others
        self._planning.add(group)
        return content

    def _revise(
        self, group: Group, content: Content, stamp: Stamp, stored: StoredBlock | None
    ) -> None:
        note_kind = CLOZE if content.options else BASIC
        notes = stored.notes if stored else ()
        same_kind = [note for note in notes if note.note_type.kind == note_kind]
        if content.options:
            # A mode switched in the Browser lasts until the block's tag has something to say.
            keeps_mode = stored and (
                stored.stamp.has_text_of(stamp)
                or stored.stamp.card_tag == stamp.card_tag not in _ONE_NOTE_TAGS
            )
            mode = None if keeps_mode else content.options.mode
            source = self._for_learner(content.text_source(group.origin), len(same_kind))
            texts = Texts(self._planning, [source])
            texts.add(group, source, same_kind, mode=mode)
            if content.items and stored and stored.stamp.card_tag in _ONE_NOTE_TAGS:
                group.heirs = heirs_among(group.matches, self._planning.cards(same_kind))
            if texts.errors:  # it is read, and reported, again next time
                group.stamp = stamp._replace(setting="").encode() if group.matches else None
        else:
            self._planning.add_keyed(group, [content.basic_note(group.key)], same_kind)
        self._change_kind(group, [note for note in notes if note.note_type.kind != note_kind])

    def _for_learner(self, source: TextSource, earlier_notes: int) -> TextSource:
        """Tell the source what the learner knows. Its earlier notes count toward `max_words`."""
        source = next(iter(for_learner(self._planning.col, [source]).sources), source)
        if not source.picks or not source.options.max_words:
            return source
        room = source.options.max_words - earlier_notes
        picks = {unit: tuple(p for p in ps if p.rank < room) for unit, ps in source.picks.items()}
        return replace(source, picks=picks)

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
