"""The list of runs, each run's dashboard and report, and the SQL console."""
