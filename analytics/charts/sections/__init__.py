"""One module for each page of a run's dashboard."""
