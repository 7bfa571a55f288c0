"""History follows the answer: sets an edited text against its stored notes."""
