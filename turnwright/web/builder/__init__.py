"""The builder's page, and the routes that it edits a scenario through. They keep nothing."""

from starlette.routing import BaseRoute

from turnwright.web.builder import api, pages
from turnwright.web.plumbing.body_limits import with_room_for_a_scenario

routes: list[BaseRoute] = [
    *pages.routes,
    *map(with_room_for_a_scenario, (api.edit_draft, api.search_for_draft, api.party_of_draft)),
]
