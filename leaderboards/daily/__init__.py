"""A day's board, and its results."""
