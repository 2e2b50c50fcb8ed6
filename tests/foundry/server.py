"""Plays Foundry's server: serves the stand-in and the module, and puts every browser's messages in one order."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path, PurePosixPath
from urllib.parse import parse_qsl, urlsplit

STAND_IN = Path(__file__).with_name("stand_in")
ENGINE = "/modules/tussle/engine/engine.js"
TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml", ".html": "text/html"}


class World:
    """One test's world. `messages` is all that any of its browsers is ever sent; some name their `recipients`."""

    def __init__(self, data):
        self.data, self.messages = data, []
        self.news, self.closed = threading.Condition(), False

    def publish(self, message):
        with self.news:
            self.messages.append(message)
            self.news.notify_all()

    def set_present(self, user, active):
        change = {"verb": "update", "type": "User", "id": user, "data": {"active": active}, "options": {}}
        self.publish({"change": change, "user": user})

    def messages_from(self, start):
        """Waits for some. None once the world is closed."""
        with self.news:
            self.news.wait_for(lambda: self.closed or len(self.messages) > start)
            return None if self.closed else self.messages[start:]

    def close(self):
        with self.news:
            self.closed = True
            self.news.notify_all()


class FoundryServer(ThreadingHTTPServer):
    """Serves all worlds from one origin, so that browsers can cache the scripts. `module` maps paths to bytes."""

    request_queue_size = 64

    def __init__(self, module):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.files = {f"/stand_in/{path.name}": path.read_bytes() for path in STAND_IN.iterdir()}
        self.install(module)
        self.files["/blank.html"] = b'<link rel="icon" href="data:,">'
        self.worlds = []
        self.port = self.server_address[1]
        self.origin = f"http://localhost:{self.port}"
        threading.Thread(target=self.serve_forever, args=(None,), daemon=True).start()

    def install(self, files):
        self.files |= {f"/modules/tussle/{path}": content for path, content in files.items()}

    def page_of(self, world, user):
        return f"/stand_in/index.html?world={self.worlds.index(world)}&user={user}"

    def handle_error(self, *_):
        """A page that closes drops its connections."""


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    @property
    def query(self):
        return dict(parse_qsl(urlsplit(self.path).query))

    @property
    def world(self):
        return self.server.worlds[int(self.query["world"])]

    def do_GET(self):
        path = urlsplit(self.path).path
        if path == "/events":
            self._stream()
        elif path == "/world.json":
            self._reply(json.dumps(self.world.data).encode())
        elif self.path == ENGINE and ENGINE in self.server.files:
            self._reply(self.server.files["/stand_in/engine.js"], TYPES[".js"])
        elif path in self.server.files:
            self._reply(self.server.files[path], TYPES.get(PurePosixPath(path).suffix, "application/json"))
        else:
            self.send_error(404)

    def do_HEAD(self):
        self.send_response(200 if self.path in self.server.files else 404)
        self.send_header("Content-Length", "0")
        self.end_headers()

    def do_POST(self):
        message = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.world.publish(message | {"user": self.query["user"]})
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
        history = list(self.world.messages)
        sent, messages = len(history), [*history, {"live": True}]
        while messages:
            self.wfile.write("".join(f"data: {json.dumps(message)}\n\n" for message in messages).encode())
            messages = self.world.messages_from(sent)
            sent += len(messages or ())

    def log_message(self, *_):
        pass
