"""Puzzles: winnable positions in which a natural move loses."""
