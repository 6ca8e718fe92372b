"""Deals, games and their move logs."""
