"""What the dialog shows before it adds or edits, and what the user picks there."""
