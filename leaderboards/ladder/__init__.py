"""The ladders, which rank players in each rule set by the average of their latest sprints."""
