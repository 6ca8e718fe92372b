"""Events: rounds of races, whose places add up to a table."""
