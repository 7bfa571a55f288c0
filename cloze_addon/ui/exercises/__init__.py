"""The window that makes exercises from the notes selected in the Browser."""
