"""Every route that is not a GET, by what makes it harmless to send twice."""

import re

# Each would make a second thing, or be refused, so a page sends it under an Idempotency-Key.
KEYED = {
    "POST /api/jobs",
    "POST /api/runs/{run}/resume",
    "POST /api/tables",
    "POST /api/audits",
    "POST /api/sessions/{session}/whatif",
}
# The same, but only when it is asked to keep what it has judged.
KEYED_AT_TIMES = {"POST /api/audits/action"}
# The second finds its work done, and succeeds.
REPEATABLE = {
    "DELETE /api/jobs/{job}",
    "PUT /api/runs/{run}/title",
    "DELETE /api/runs/{run}",
    "POST /api/saved/{kind}",
    "DELETE /api/saved/{kind}",
    "PUT /api/estimates/{page}",
    "DELETE /api/estimates/{page}",
    "POST /api/imports",
    "POST /api/runs/{run}/names",
    "POST /api/tables/{session}/close",
    "POST /login",
    "POST /logout",
}
# It names the moment that it is for, so the second is refused. The socket takes the same commands.
DATED = {"POST /api/tables/{session}/commands"}
# They only answer.
READING = {
    "POST /api/builder/edit",
    "POST /api/builder/library",
    "POST /api/builder/party",
    "POST /api/audits/choices",
    "POST /api/tables/seating",
    "POST /api/tables/{session}/preview",
    "POST /api/sql",
    "POST /api/sql.csv",
}


def needs_key(method, path):
    return any(re.fullmatch(re.sub("{.*?}", "[^/]+", each), f"{method} {path}") for each in KEYED)
