"""For each rule set, players by the average of their latest sprints."""
