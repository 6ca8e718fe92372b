"""Challenges: a friend plays the sender's deal against the sender's ghost, at any time."""
