"""What can be told of a scenario's rules by reading them, before any is played."""
