"""Private groups with boards of their own."""
