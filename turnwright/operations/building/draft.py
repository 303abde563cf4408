"""A scenario that is being written. It may be faulty, and it names no file of the service's."""

import re
from collections.abc import Mapping

from attrs import field, frozen

from engine import limits
from engine.kernel.rulebook import Rulebook
from engine.scenario.assembly import Assembly, assemble
from engine.scenario.documents import Document, check_nesting, parse
from engine.scenario.load import load_text
from engine.scenario.rule_files import Uploaded

# What messages call the text. No rule file can have this name, since theirs end in .toml.
SOURCE = "scenario"


@frozen
class Draft:
    text: str
    # Each rule file's TOML, by its name.
    files: Mapping[str, str] = field(factory=dict)

    def document(self) -> Document:
        document = parse(self.text, SOURCE)
        check_nesting(document.data, SOURCE)
        return document

    def assembly(self) -> Assembly:
        """With its game, its rule files and what it names of a library. Nothing is checked yet."""
        return assemble(self.document(), (), self._uploaded())

    def rules(self) -> Rulebook:
        return load_text(self.text, SOURCE, files=self._uploaded())

    def with_files_from(self, others: Mapping[str, str]) -> "Draft":
        """With those of the `others` that it names and lacks, and what they name in turn."""
        files, texts = dict(self.files), [self.text, *self.files.values()]
        for text in texts:
            for name in sorted(others.keys() - files.keys()):
                is_named = re.search(rf"""^[^#\n]*["'/]{re.escape(name)}["']""", text, re.M)
                if is_named and len(files) < limits.RULE_FILES:
                    files[name] = others[name]
                    texts.append(others[name])
        return Draft(self.text, files)

    def _uploaded(self) -> Uploaded:
        return Uploaded({name: text.encode() for name, text in self.files.items()})
