"""Results for programs to follow: Atom feeds, and the routes that take a league key."""
