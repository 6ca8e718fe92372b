"""Leagues, events and their feeds."""
