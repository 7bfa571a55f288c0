"""The order in which new notes are added, and so first shown."""

from .plan import Create

_LOOKAHEAD = 8


def in_study_order(creates: list[Create]) -> list[Create]:
    """By rank, and where it can be helped with no two neighbours from one sentence."""
    # Ranks are few. One sort of all the notes would hold up Anki's window while it ran.
    by_rank: dict[tuple[int, float], list[Create]] = {}
    for create in creates:
        by_rank.setdefault(create.wanted.rank, []).append(create)
    ordered = [create for rank in sorted(by_rank) for create in by_rank[rank]]
    if len({create.wanted.unit for create in creates}) == 1:
        return ordered
    for at in range(1, len(ordered)):
        previous, note = ordered[at - 1].wanted, ordered[at].wanted
        if note.unit != previous.unit or not note.rank[0]:
            continue
        for ahead in range(at + 1, min(at + _LOOKAHEAD, len(ordered))):
            other = ordered[ahead].wanted
            if other.unit != note.unit and other.rank[0] == note.rank[0]:
                ordered[at : ahead + 1] = [ordered[ahead], *ordered[at:ahead]]
                break
    return ordered
