"""Which field of a note, or column of a table, plays which role."""

from .checks import sentence_warning, vocabulary_warning
from .field import Sample
from .guessing import SentenceRoles, VocabularyRoles, guess_sentence_roles, guess_vocabulary_roles
from .names import Role, is_role_name, roles_in

__all__ = [
    "Role",
    "Sample",
    "SentenceRoles",
    "VocabularyRoles",
    "guess_sentence_roles",
    "guess_vocabulary_roles",
    "is_role_name",
    "roles_in",
    "sentence_warning",
    "vocabulary_warning",
]
