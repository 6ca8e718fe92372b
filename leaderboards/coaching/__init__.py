"""Where a win's time went, worked out from move logs alone."""
