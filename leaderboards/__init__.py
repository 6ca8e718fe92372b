"""Ranks, as queries over the results of games, and the moderation that keeps them honest."""
