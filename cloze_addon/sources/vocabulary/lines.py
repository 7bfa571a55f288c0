"""The former name of `files.exercise_lines`."""

from . import files

exercise_lines = files.exercise_lines
