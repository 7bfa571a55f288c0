"""Reads text and table files as people save them."""
