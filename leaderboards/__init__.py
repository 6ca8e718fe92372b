"""Ranks, as queries over the results of games."""
