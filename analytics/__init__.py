"""What the logs mean: DuckDB views, statistics, findings and charts."""
