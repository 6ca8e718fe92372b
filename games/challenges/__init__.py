"""Challenges: a friend plays one's deal against one's ghost, whenever they like."""
