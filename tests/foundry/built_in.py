"""The built-in engine as a test reaches it: through a referee's tab, with the verbs of a `Service`."""

import json as json_module

import requests

ASK = """
    const { fetchFromEngine } = await import("/modules/tussle/scripts/built-in/writer.js");
    const response = await fetchFromEngine(request);
    return { status: response.status, text: await response.text() };
"""


class BuiltIn:
    """`files` are added to the module. Unless `warm`, each tab starts an engine of its own, which takes seconds.

    `kill` and `start` begin and end an outage of the engine's storage. `Table` sets `table`.
    """

    def __init__(self, files, warm=True):
        self.files, self.warm, self.table = files, warm, None

    def request(self, method, path, *, json=None):
        request = {"method": method, "path": path, "headers": {}}
        if json is not None:
            request["body"] = json_module.dumps(json)
        answer = self._ask(request)
        response = requests.Response()
        response.status_code, response._content, response.encoding = answer["status"], answer["text"].encode(), "utf-8"
        return response

    def _ask(self, request):
        if self.table.referees or not self.table.engine_room:
            return (self.table.referees or [self.table.referee])[0].run(ASK, request=request)
        assert request["method"] == "GET", "With no referee online, nothing can write to the built-in engine."
        return self.table.engine_room.evaluate("look", request["path"])

    def act(self, encounter, action, **beside):
        """The reply to an action that has to be accepted."""
        response = self.request("POST", f"/v1/encounters/{encounter}/actions", json={"action": action, **beside})
        assert response.status_code == 200, response.text
        return response.json()

    def kill(self):
        self._set_outage(True)
        self._in_referees('(await import("/modules/tussle/scripts/built-in/writer.js")).stopEngine()')

    def start(self):
        self._set_outage(False)
        self._in_referees("standIn.skipTime(31_000); standIn.beat()")

    def _set_outage(self, out):
        self.table.channel.publish({"change": {"pack": "*", "verb": "outage", "data": out}, "user": None})
        self.table.settle()

    def _in_referees(self, script):
        for seat in self.table.referees:
            seat.run(script)
        self.table.settle()
