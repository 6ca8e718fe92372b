"""One player, a fresh deal that nobody has seen, and the server's clock."""
