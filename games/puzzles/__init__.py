"""A position that can be won, in which a natural move loses."""
