"""Practice games that the browser deals and plays offline, and uploads later."""
