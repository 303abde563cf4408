"""The bounds on a user's query. docs/formats/store.md lists them."""

MEMORY_BYTES = 1_000_000_000
MAX_QUERY_CHARACTERS = 100_000
MAX_RESULT_BYTES = 20_000_000

# For the command line and for Python.
USUAL_ROWS = 100_000
MOST_ROWS = 1_000_000
USUAL_SECONDS = 60
# For a result as Arrow, which has no limit on rows.
USUAL_MEGABYTES = 2_000
