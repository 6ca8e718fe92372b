"""Reports from players, and what moderators decide about them and about held wins."""
