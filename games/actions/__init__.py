"""The ways a game changes. Each action owns its transaction, and is told the time."""
