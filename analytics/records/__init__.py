"""What a real table's log shows: luck, fair dice, hits, damage and fights."""
