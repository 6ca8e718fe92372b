"""Results for programs to follow: Atom feeds, and what a league's key opens."""
