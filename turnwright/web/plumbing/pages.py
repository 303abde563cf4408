"""Templates. Whatever they are given is escaped, and pages carry no inline script."""

import base64
import gzip
import hashlib
import re
from datetime import datetime
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from starlette.requests import HTTPConnection
from starlette.responses import HTMLResponse

from analytics.charts.labels import team_in_words

WEB = Path(__file__).parents[1]
STATIC = WEB / "static"

templates = Environment(
    loader=FileSystemLoader(WEB / "templates"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
templates.globals["team_in_words"] = team_in_words
templates.filters["number"] = "{:,}".format
templates.filters["moment"] = lambda iso: f"{datetime.fromisoformat(iso):%d %b %Y, %H:%M} UTC"


def plotly_script() -> Path:
    """Found without importing plotly, of which only the JavaScript is used."""
    package = find_spec("plotly")
    assert package and package.origin
    return Path(package.origin).parent / "package_data" / "plotly.min.js"


def joined(*names: str) -> str:
    """Static files as one text, to write into a page that has no server."""
    return "\n".join((STATIC / name).read_text(encoding="utf-8") for name in names)


def packed(data: bytes) -> str:
    """Compressed, as text that such a page can hold and its script can unpack."""
    return base64.b64encode(gzip.compress(data, mtime=0)).decode()


def scripts_in(html: bytes) -> list[str]:
    """Those that are written into a page that has no server."""
    return [each.decode() for each in re.findall(rb"(?s)<script>(.*?)</script>", html)]


def script_hash(script: str) -> str:
    """By which a Content-Security-Policy lets it run."""
    return base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()


def page(
    connection: HTTPConnection, template: str, *, status: int = 200, **values: Any
) -> HTMLResponse:
    access = connection.app.state.access
    signed_in = access.token is not None and access.is_operator(connection)
    around = {"path": connection.scope["path"], "signed_in": signed_in}
    html = templates.get_template(template).render(**around, **values)
    return HTMLResponse(html.encode(errors="replace"), status)
