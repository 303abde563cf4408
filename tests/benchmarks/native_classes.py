"""Rewrites a module's declarations, so that mypyc makes its classes native and its constants fixed.

mypyc knows nothing of `attrs.define`, msgspec's structs or `cached_property`. Written as it wants
them, these classes would be slower and longer as plain Python, so only a copy is rewritten.
"""

import ast

PRELUDE = """
import attr
from typing import Any, ClassVar, Final
from mypy_extensions import mypyc_attr
"""
# The source passes `mypy --strict`. Its `type: ignore` comments are lost on the way, though.
LENIENCE = (
    '# mypy: disable-error-code="arg-type, assignment, attr-defined, call-arg, misc, '
    'no-any-return, no-redef, type-arg"\n'
)
# A native field cannot have a second name, so `Character.spot` becomes the property it poses as.
SPOT = {
    "    if TYPE_CHECKING:\n\n        @property": "    if True:\n\n        @property",
    'known to be on the board."""': 'known to be on the board."""; return self.at or (0, 0)',
    "Character.spot = Character.at": "",
}
NEVER_NATIVE = {"NamedTuple", "Protocol", "dict"}
RECORD_MAKERS = {"define", "frozen", "msgspec.Struct"}


def rewritten(source):
    for old, new in SPOT.items():
        source = source.replace(old, new)
    module = ast.parse(source)
    for node in module.body:
        if isinstance(node, ast.ClassDef) and NEVER_NATIVE.isdisjoint(map(_name, node.bases)):
            _make_native(node)
    module.body = [_declared(node, "Final", str.isupper) for node in module.body]
    first_import = 2 if "from __future__" in source else 1
    module.body[first_import:first_import] = _statements(PRELUDE)
    return LENIENCE + ast.unparse(ast.fix_missing_locations(module))


def _make_native(kind):
    kind.body = [s for node in kind.body for s in (node.body if type(node) is ast.If else [node])]
    if RECORD_MAKERS.intersection(map(_name, kind.decorator_list + kind.bases)):
        _make_record(kind)
    for method in [node for node in kind.body if isinstance(node, ast.FunctionDef)]:
        if "cached_property" in map(_name, method.decorator_list):
            kind.body += _keeping(method)
    # Any other value in a class's body would become a field of each instance.
    written = {n.attr for n in ast.walk(kind) if isinstance(n, ast.Attribute) and _is_written(n)}
    written.add("__slots__")
    kind.body = [_declared(node, "ClassVar", lambda n: n not in written) for node in kind.body]
    # Rulesets, and modules that are not compiled, extend many of them.
    kind.decorator_list.insert(0, _expression("mypyc_attr(allow_interpreted_subclasses=True)"))


def _make_record(kind):
    """In the one form of attrs that mypyc knows. attrs' own `__init__` would not be compiled."""
    kind.bases = [base for base in kind.bases if _name(base) not in RECORD_MAKERS]
    kind.keywords = []
    kind.decorator_list = [_expression("attr.s(auto_attribs=True, init=False)")]
    parameters, steps = ["self"], []
    for field in [node for node in kind.body if isinstance(node, ast.AnnAssign)]:
        name, annotation, options = field.target.id, ast.unparse(field.annotation), _options(field)
        field.value = _expression(f"attr.ib({', '.join(map('='.join, options.items()))})")
        if "factory" in options:
            parameters.append(f"{name}: {annotation} | None = None")
            steps.append(f"self.{name} = {options['factory']}() if {name} is None else {name}")
        elif "init" not in options:
            default = f" = {options['default']}" if "default" in options else ""
            parameters.append(f"{name}: {annotation}{default}")
            steps.append(f"self.{name} = {name}")
    if "__attrs_post_init__" in ast.unparse(kind):
        steps.append("self.__attrs_post_init__()")
    kind.body += _statements(f"def __init__({', '.join(parameters)}) -> None: {'; '.join(steps)}")


def _options(field):
    """As `attr.ib` takes them."""
    if field.value is None:
        return {}
    if _name(field.value) not in ("field", "msgspec.field"):
        return {"default": ast.unparse(field.value)}
    return {k.arg.removeprefix("default_"): ast.unparse(k.value) for k in field.value.keywords}


def _keeping(method):
    """A property in the method's place, which calls it once. A native instance has no dict."""
    name, method.name, method.decorator_list = method.name, f"_{method.name}_anew", []
    return _statements(f"""
_{name}_kept: Any = None
@property
def {name}(self) -> {ast.unparse(method.returns)}:
    if self._{name}_kept is None:
        self._{name}_kept = self._{name}_anew()
    return self._{name}_kept
""")


def _declared(node, annotation, applies_to):
    match node:
        case ast.Assign(targets=[ast.Name(id=name)], value=value) if applies_to(name):
            return _statements(f"{name}: {annotation} = {ast.unparse(value)}")[0]
    return node


def _is_written(attribute):
    return isinstance(attribute.ctx, ast.Store)


def _name(node):
    """Without any arguments or subscripts."""
    return ast.unparse(node).partition("(")[0].partition("[")[0]


def _statements(text):
    return ast.parse(text).body


def _expression(text):
    return ast.parse(text, mode="eval").body
