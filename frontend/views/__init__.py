"""One module per page. Views read; whatever changes a game is an action of `games`."""
