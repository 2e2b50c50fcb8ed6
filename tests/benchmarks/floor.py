"""The floor: a bare Flask echo under cheroot. `python floor.py PORT`."""

import sys

from cheroot.wsgi import Server
from flask import Flask, request

if __name__ == "__main__":
    app = Flask("floor")
    app.add_url_rule("/", "page", lambda: "<!doctype html>")
    app.add_url_rule("/<path:_>", "echo", lambda _: {"echo": request.get_json(), "pad": "x" * 2500}, methods=["POST"])
    server = Server(("127.0.0.1", int(sys.argv[1])), app, numthreads=32, request_queue_size=256)
    server.keep_alive_conn_limit = 400
    server.start()
