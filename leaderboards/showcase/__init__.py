"""What Watch plays: live games, replays that have a story, and the solver's wins."""
