"""What can go wrong with Markdown files."""

from pathlib import Path

from ...core.errors import ClozeError


class MarkdownPathError(ClozeError):
    def __init__(self, path: Path) -> None:
        super().__init__(
            f"{path} is not a Markdown file or a folder: check the path, "
            "and that its drive is connected."
        )
        self.path = path


class FileNotWrittenError(ClozeError):
    """The file was left exactly as it was."""


class BlockError(ClozeError):
    """One block cannot become a note. The others can."""
