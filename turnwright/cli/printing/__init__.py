"""Each kind of answer as text. They take what `--json` would print."""
