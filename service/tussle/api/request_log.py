"""One line for each request. It shows the route's pattern and the key's id, so that no key is logged."""

import logging
import time

from flask import Flask, Response, g, request

_logger = logging.getLogger("tussle.requests")


def install(app: Flask) -> None:
    _logger.setLevel(logging.INFO)
    app.before_request(_start)
    app.after_request(_finish)


def _start() -> None:
    g.started = time.perf_counter()


def _finish(response: Response) -> Response:
    caller = g.get("caller")
    _logger.info(
        "%s %s %s %d %.1fms campaign=%s key=%s",
        request.remote_addr,
        request.method,
        request.url_rule or "(no route)",
        response.status_code,
        (time.perf_counter() - g.started) * 1000,
        caller.campaign if caller else "-",
        caller.key_id if caller else "-",
    )
    return response
