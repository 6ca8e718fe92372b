"""Checks that a daily win is credible: proven by a sprint, and not copied from another line."""
