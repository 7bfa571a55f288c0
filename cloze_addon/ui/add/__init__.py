"""The main dialog: a source on the left, the preview of its cards on the right."""
