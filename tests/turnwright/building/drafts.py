"""Edits as the page sends them."""

import re
import tomllib

import msgspec

from engine.scenario.load import bundled_text
from turnwright.operations.building.checking import faults_of
from turnwright.operations.building.draft import Draft
from turnwright.operations.building.edits import Edit
from turnwright.operations.building.operation import build, edited
from turnwright.operations.building.outline import Outline
from turnwright.operations.building.starts import empty_text


class Building:
    """A draft that starts as a bundled scenario, or as a game's empty board."""

    def __init__(self, start):
        self.draft = Draft(
            bundled_text(start) if "-" in start or start == "caravan" else empty_text(start)
        )

    def do(self, edit, **keys):
        sent = msgspec.convert({"edit": edit, **keys}, Edit)
        self.draft, self.remarks, self.made = edited(self.draft, [sent])
        return self

    @property
    def data(self):
        return tomllib.loads(self.draft.text)

    @property
    def faults(self):
        return [(each.key, each.message) for each in faults_of(Outline(self.draft))]

    @property
    def shown(self):
        return msgspec.to_builtins(build(self.draft))


def comments(text):
    return re.findall(r"(?:^| )(# .*)", text, re.M)


def forms_in(forms):
    for form in forms:
        yield form
        yield from forms_in(form["parts"])


def fields_of(shown):
    forms = forms_in([form for panel in shown["view"]["panels"].values() for form in panel])
    return {field["key"]: field for form in forms for field in form["fields"]}
