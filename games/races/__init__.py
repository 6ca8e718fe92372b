"""A race is ordinary games that share a deal and a start. Its phase follows from its times."""
