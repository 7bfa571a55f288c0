"""Markdown files as a source: tagged headings become notes, tied to them by markers."""
