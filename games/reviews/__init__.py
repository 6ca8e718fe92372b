"""The solver's review of a stored game, limited to what the viewer may know."""

from games.reviews.answers import Review, review_of

__all__ = ["Review", "review_of"]
