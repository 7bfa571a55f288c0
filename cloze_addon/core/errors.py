"""Errors that a user can fix. Each names the cause and the way out."""


class ClozeError(Exception):
    """The base of every error whose message is meant for the user."""
