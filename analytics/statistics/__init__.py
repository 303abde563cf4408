"""Intervals, paired comparisons and stopping rules, from the counts and sums that SQL gives."""
