"""Plays Foundry's server: serves the stand-in and the module, and puts every browser's messages in one order."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path, PurePosixPath
from urllib.parse import parse_qs, urlsplit

STAND_IN = Path(__file__).with_name("stand_in")
TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml", ".html": "text/html"}


class WorldServer(ThreadingHTTPServer):
    """`module` maps the installed module's paths to their bytes. `messages` is all that any browser is ever sent."""

    request_queue_size = 64

    def __init__(self, world, module):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.files = {f"/stand_in/{path.name}": path.read_bytes() for path in STAND_IN.iterdir()}
        self.files |= {f"/modules/tussle/{path}": content for path, content in module.items()}
        self.world, self.messages = world, []
        self.news, self.closed = threading.Condition(), False
        self.port = self.server_address[1]
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()

    def publish(self, message):
        with self.news:
            self.messages.append(message)
            self.news.notify_all()

    def set_present(self, user, active):
        change = {"verb": "update", "type": "User", "id": user, "data": {"active": active}, "options": {}}
        self.publish({"change": change, "user": user})

    def messages_from(self, start):
        """Waits for some. None once the server is closed."""
        with self.news:
            self.news.wait_for(lambda: self.closed or len(self.messages) > start)
            return None if self.closed else self.messages[start:]

    def close(self):
        with self.news:
            self.closed = True
            self.news.notify_all()
        self.shutdown()
        self.server_close()

    def handle_error(self, *_):
        """A page that closes drops its connections."""


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self):
        path = urlsplit(self.path).path
        if path == "/events":
            self._stream()
        elif path == "/world.json":
            self._reply(json.dumps(self.server.world).encode())
        elif path in self.server.files:
            self._reply(self.server.files[path], TYPES.get(PurePosixPath(path).suffix, "application/json"))
        else:
            self.send_error(404)

    def do_POST(self):
        message = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.publish(message | {"user": parse_qs(urlsplit(self.path).query)["user"][0]})
        self._reply(b"{}")

    def _reply(self, body, kind="application/json"):
        self.send_response(200)
        self.send_header("Content-Type", f"{kind}; charset=utf-8")
        self.send_header("Cache-Control", "max-age=3600")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def _stream(self):
        self.close_connection = True
        self.send_response(200)
        self.send_header("Content-Type", "text/event-stream")
        self.end_headers()
        history = list(self.server.messages)
        sent, messages = len(history), [*history, {"live": True}]
        while messages:
            self.wfile.write("".join(f"data: {json.dumps(message)}\n\n" for message in messages).encode())
            messages = self.server.messages_from(sent)
            sent += len(messages or ())

    def log_message(self, *_):
        pass
