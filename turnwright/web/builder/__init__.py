"""The builder's page, and the routes that it edits a scenario through. They keep nothing."""

from starlette.routing import BaseRoute

from turnwright.web.builder import api, pages

routes: list[BaseRoute] = [*pages.routes, api.edit_draft, api.search_for_draft, api.party_of_draft]
