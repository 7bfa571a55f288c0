"""Errors, options, wanted notes and reports, and the text and cloze engines. No anki, no Qt."""
