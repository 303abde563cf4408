"""Diagnostics on stderr. The variable TURNWRIGHT_LOG names the lowest level that is shown."""

import os
import sys
from typing import Any

import structlog
from structlog.typing import FilteringBoundLogger

_LEVELS = ("debug", "info", "warning", "error")


def logger(*, default_level: str = "warning", **context: Any) -> FilteringBoundLogger:
    """Readable on a terminal and JSON elsewhere. It leaves structlog's global set-up alone."""
    level = os.environ.get("TURNWRIGHT_LOG", "").lower()
    renderers: list[Any] = (
        [structlog.dev.ConsoleRenderer(exception_formatter=structlog.dev.plain_traceback)]
        if sys.stderr.isatty()
        else [structlog.processors.format_exc_info, structlog.processors.JSONRenderer()]
    )
    bound: FilteringBoundLogger = structlog.wrap_logger(
        structlog.PrintLogger(sys.stderr),
        wrapper_class=structlog.make_filtering_bound_logger(
            level if level in _LEVELS else default_level
        ),
        processors=[
            structlog.processors.add_log_level,
            structlog.processors.TimeStamper(fmt="iso"),
            *renderers,
        ],
    ).bind(**context)
    return bound
