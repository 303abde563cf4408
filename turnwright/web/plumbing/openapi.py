"""The OpenAPI document, written from the routes' own declarations."""

import inspect
from collections.abc import Iterable
from importlib.metadata import version
from typing import Any

import msgspec
from starlette.responses import Response
from starlette.routing import BaseRoute

from turnwright.web.plumbing.api import ApiRoute
from turnwright.web.plumbing.errors import Failure

_REFERENCE = "#/components/schemas/{name}"


def document(routes: Iterable[BaseRoute]) -> dict[str, Any]:
    declared = [route for route in routes if isinstance(route, ApiRoute)]
    used = [shape for route in declared for shape in (route.query, route.body, route.result)]
    shapes = list(dict.fromkeys([Failure, *(shape for shape in used if _is_json(shape))]))
    found, components = msgspec.json.schema_components(shapes, ref_template=_REFERENCE)
    schemas = dict(zip(shapes, found, strict=True))
    paths: dict[str, dict[str, Any]] = {}
    for route in declared:
        entry = _operation(route, schemas, components) | dict(route.extra)
        paths.setdefault(route.path_format, {})[route.method.lower()] = entry
    return {
        "openapi": "3.1.0",
        "info": {"title": "Turnwright", "version": version("turnwright")},
        "paths": paths,
        "security": [{}, {"token": []}],
        "components": {
            "schemas": components,
            "securitySchemes": {"token": {"type": "http", "scheme": "bearer"}},
        },
    }


def _is_json(shape: Any) -> bool:
    return shape is not None and not (inspect.isclass(shape) and issubclass(shape, Response))


def _operation(
    route: ApiRoute, schemas: dict[Any, dict[str, Any]], components: dict[str, Any]
) -> dict[str, Any]:
    def content(shape: Any) -> dict[str, Any]:
        if _is_json(shape):
            return {"application/json": {"schema": schemas[shape]}}
        return {shape.media_type or "*/*": {}}

    summary, _, description = (inspect.getdoc(route.handler) or "").partition("\n\n")
    parameters = [
        {"name": name, "in": "path", "required": True, "schema": {"type": "string"}}
        for name in route.param_convertors
    ]
    if route.query:
        query = components[schemas[route.query]["$ref"].rpartition("/")[2]]
        parameters += [
            {"name": name, "in": "query", "required": name in query["required"], "schema": schema}
            for name, schema in query["properties"].items()
        ]
    entry = {
        "operationId": route.name,
        "summary": summary,
        "description": description,
        "parameters": parameters,
        "responses": {
            str(route.status): {"description": "Done.", "content": content(route.result)},
            "default": {"description": "Refused.", "content": content(Failure)},
        },
    }
    if route.body:
        entry["requestBody"] = {"required": True, "content": content(route.body)}
    return entry
