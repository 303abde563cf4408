"""The list of runs, each run's dashboard, and the SQL console."""

from starlette.routing import BaseRoute

from turnwright.web.dashboards import api, console, pages

routes: list[BaseRoute] = [*pages.routes, *api.routes, *console.routes]
