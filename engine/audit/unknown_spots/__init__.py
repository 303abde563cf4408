"""What can still be judged when the table has not said where someone stands."""
