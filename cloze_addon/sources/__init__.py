"""Each kind of source, turned into the notes it asks for."""
