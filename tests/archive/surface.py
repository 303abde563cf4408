"""The names that users' programs depend on, as this version has them."""

import inspect
from enum import Enum

import attrs
import typer

import turnwright
import turnwright.pettingzoo
import turnwright.rules
from analytics.database import Database
from analytics.sql.definitions import view_files
from engine.registry import BUNDLED
from events.event import KINDS
from turnwright.cli import app
from turnwright.web.app import create_app


def _arguments(function):
    return list(inspect.signature(function).parameters) if inspect.isfunction(function) else []


def _members(value):
    """A function's arguments; a class's too, with its public attributes."""
    if not inspect.isclass(value):
        return _arguments(value)
    made_from = [] if issubclass(value, Enum) else _arguments(value.__init__)[1:]
    fields = getattr(value, "_fields", getattr(value, "__struct_fields__", made_from))
    return [*fields, *sorted(f".{name}" for name in vars(value) if not name.startswith("_"))]


def _routes(routes, prefix=""):
    for route in routes:
        if inner := getattr(route, "routes", None):
            yield from _routes(inner, prefix + route.path)
        else:
            yield prefix + route.path, sorted(getattr(route, "methods", None) or [])


def surface(store):
    """For each name, the names within it."""
    found = {"python turnwright.pettingzoo.env": _members(turnwright.pettingzoo.env)}
    for module in (turnwright, turnwright.rules):
        for name in module.__all__:
            found[f"python {module.__name__}.{name}"] = _members(getattr(module, name))
    for name, command in typer.main.get_command(app).commands.items():
        found[f"command {name}"] = [flag for each in command.params for flag in each.opts]
    for path, methods in _routes(create_app(store).routes):
        found.setdefault(f"route {path}", []).extend(methods)
    with Database(store) as database:
        for name, definition in view_files().items():
            if "CREATE VIEW" in definition:
                found[f"view {name}"] = [
                    row["column_name"] for row in database.query(f"DESCRIBE {name}")
                ]
    for kind, event_class in KINDS.items():
        if event_class.__module__.startswith("events."):
            found[f"event {kind}"] = list(attrs.fields_dict(event_class))
    for name, ruleset in BUNDLED.items():
        found[f"ruleset {name}"] = [*ruleset.rules(), *ruleset.options()]
    return found
