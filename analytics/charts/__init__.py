"""The dashboards' charts: their queries, sentences, tables and figures."""
