"""What each of Foundry's game systems and modules adds to a message."""
