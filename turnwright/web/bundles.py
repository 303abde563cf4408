"""The static files of the pages that have many. Sent as one, they take far less work to load."""

from turnwright.web.viewer.assets import SCRIPTS


def _files(folder: str, names: str) -> tuple[str, ...]:
    return tuple(f"{folder}/{name}.js" for name in names.split())


# By the name under /static/, with the files in the order that they load.
BUNDLES = {
    "builder.css": (
        *("viewer/viewer.css", "builder/builder.css", "jobs/cards.css", "dialogs.css"),
        *("builder/saving.css", "builder/playtesting.css"),
    ),
    "builder.js": (
        *_files("viewer", "shapes board"),
        *("jobs/cards.js", "dialogs.js", "draft_keeper.js", "select_line.js"),
        *_files("builder", "draft patching forms panels start map gestures notices saved_list"),
        *_files("builder", "library parties cookbook rule_files text saving saved_work"),
        *_files("builder", "rates estimate orders answer keeping balance typed"),
    ),
    "session.js": (*SCRIPTS, *_files("viewer", "picker whatif session")),
    "table.js": (
        *SCRIPTS,
        *_files("live", "connection fields chances composer seat sheets zoom gm table"),
    ),
}
