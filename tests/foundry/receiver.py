"""A loopback server that keeps what is posted to it, and answers anything else with a page of its own."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


class Receiver(ThreadingHTTPServer):
    """It sends no CORS headers, unless `health` is set: then it plays a service of another version."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url, self.bodies, self.health = f"http://127.0.0.1:{self.server_address[1]}", [], None
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        self.server.bodies.append(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
        self.do_GET()

    def do_GET(self):
        self.send_response(200)
        if self.server.health:
            self.send_header("Access-Control-Allow-Origin", "*")
            self.send_header("Access-Control-Allow-Headers", "authorization")
        self.end_headers()
        self.wfile.write(json.dumps(self.server.health).encode())

    def do_OPTIONS(self):
        self.do_GET()

    def log_message(self, *_):
        pass
