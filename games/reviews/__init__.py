"""What the solver makes of a stored game, cut to what its viewer may know."""

from games.reviews.answers import Review, review_of

__all__ = ["Review", "review_of"]
