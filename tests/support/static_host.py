"""A plain static host on loopback, which knows no type but those of pages and scripts."""

import threading
from contextlib import contextmanager, suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

_TYPES = {"js": "text/javascript", "html": "text/html", "css": "text/css", "svg": "image/svg+xml"}


class _Files(SimpleHTTPRequestHandler):
    def guess_type(self, path):
        return self.server.types.get(path.rpartition(".")[2], "application/octet-stream")

    def end_headers(self):
        self.send_header("Access-Control-Allow-Origin", "*")
        super().end_headers()

    def do_GET(self):
        with suppress(ConnectionError):  # A browser drops the other downloads when one has failed.
            super().do_GET()

    def log_message(self, *_):
        pass


@contextmanager
def static_host(folder, **types):
    """Yields the folder's address. `types` adds media types, by suffix. A folder without a page is listed."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_Files, directory=folder)) as server:
        server.types = _TYPES | types
        threading.Thread(target=server.serve_forever, kwargs={"poll_interval": 0.05}, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()
