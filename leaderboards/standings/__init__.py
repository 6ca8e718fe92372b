"""Points from daily placings, summed by week, by month and over all time."""
