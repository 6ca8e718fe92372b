"""Crowds that do the same thing at once. Each makes the requests that the pages make."""
