"""What a player has done, as far as each viewer may know it."""
