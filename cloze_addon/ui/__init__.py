"""Dialogs, menus and hooks: the only importer of aqt."""
