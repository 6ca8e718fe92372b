"""What the page "How to win" says, and the figures behind it."""
