"""A run's results, computed by DuckDB from its logs."""
