"""A plain file server on loopback, which serves a built site under any number of folders."""

import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import PurePosixPath

# Everything else, WebAssembly included, goes out with the wrong type, as it does from many hosts.
TYPES = {".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}


def files_in(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


class StaticHost:
    """`files` are served at /games/ANY/. While `is_down`, every connection is dropped."""

    def __init__(self, files, types=TYPES):
        self.files, self.types, self.is_down, self.missed = dict(files), types, False, []
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler, bind_and_activate=False)
        self._server.host, self._server.request_queue_size = self, 128
        self._server.handle_error = lambda *_: None  # A browser hangs up on downloads that it no longer wants.
        self._server.server_bind()
        self._server.server_activate()
        self.port = self._server.server_port

    def address(self, folder="tussle", name="127.0.0.1"):
        return f"http://{name}:{self.port}/games/{folder}/"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.05,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self._server.shutdown()
        self._server.server_close()


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        host = self.server.host
        if host.is_down:
            return
        name = "".join(self.path.partition("?")[0].split("/", 3)[3:]) or "index.html"
        if not self.path.startswith("/games/") or name not in host.files:
            host.missed.append(self.path)
            self.send_error(404)
            return
        self.send_response(200)
        self.send_header("Content-Type", host.types.get(PurePosixPath(name).suffix, "application/octet-stream"))
        self.send_header("Access-Control-Allow-Origin", "*")
        self.send_header("Content-Length", str(len(host.files[name])))
        self.end_headers()
        self.wfile.write(host.files[name])

    def log_message(self, *_):
        pass
