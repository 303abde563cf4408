"""The viewer's scripts, in the order that they load, for pages and for the single file alike."""

SCRIPTS = tuple(
    f"viewer/{name}.js"
    for name in ("shapes", "frames", "board", "roster", "timeline", "story", "explanation", "stage")
)
