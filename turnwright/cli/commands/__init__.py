"""The commands, grouped by job. Each imports what it needs when it runs, so `--help` is quick."""
