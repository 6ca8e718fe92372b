"""Practice games that a browser deals and plays by itself, and hands in later."""
