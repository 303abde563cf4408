"""The replay viewer, and audits of uploaded sheets."""

from starlette.routing import BaseRoute

routes: list[BaseRoute] = []
