"""The builder's page."""

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from analytics.comparisons.tuning import ENOUGH_SESSIONS
from turnwright.operations.building.cookbook import recipes, recipes_by_game
from turnwright.operations.building.starts import starts
from turnwright.web.plumbing.pages import page


def _builder(request: Request) -> Response:
    cookbooks = {"": recipes(), **recipes_by_game()}
    return page(
        request, "builder/build.html", starts=starts(), cookbooks=cookbooks, enough=ENOUGH_SESSIONS
    )


routes = [Route("/build", _builder)]
