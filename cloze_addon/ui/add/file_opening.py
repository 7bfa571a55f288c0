"""An alias, until the form imports it from file_pane.py."""

from .file_pane import open_file

__all__ = ["open_file"]
