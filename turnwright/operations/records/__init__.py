"""What can be done with the logs of real tables."""
