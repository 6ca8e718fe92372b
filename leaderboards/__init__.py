"""Rankings, as queries over the results of games, and the screening of suspicious wins."""
