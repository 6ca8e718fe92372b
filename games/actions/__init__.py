"""Actions that change a game. Each owns its transaction and takes the time as an argument."""
