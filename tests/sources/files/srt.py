"""Writes subtitle files."""


def srt(*cues):
    """A cue is (start, end, text) in seconds, or a text that follows the one before."""

    def clock(seconds):
        return f"00:{int(seconds // 60):02}:{seconds % 60:06.3f}".replace(".", ",")

    timed = [
        cue if isinstance(cue, tuple) else (2 * n, 2 * n + 1.9, cue) for n, cue in enumerate(cues)
    ]
    return "".join(
        f"{n}\n{clock(start)} --> {clock(end)}\n{text}\n\n"
        for n, (start, end, text) in enumerate(timed, 1)
    )
