"""A run's dashboard as one HTML file, which needs no server."""
