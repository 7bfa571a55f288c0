"""The collection: state, note types and templates, reading, transactions, pacing."""
