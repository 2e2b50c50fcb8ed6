"""The application in this process, called through Flask's test client."""

from tests.support.service import KEY
from tussle.api.app import create_app
from tussle.api.context import Service
from tussle.fights.asking_odds import run_here
from tussle.settings import Settings


class Api:
    def __init__(self, store, data_dir, **settings):
        self.store, self.key = store, KEY
        self.app = self._app(Settings(data_dir=data_dir, key=KEY, **settings))

    def _app(self, settings):
        return create_app(settings, self.store)

    def request(self, method, path, *, key=None, headers=None, **options):
        """A Werkzeug response: see `.status_code` and `.json`."""
        sent = {"Authorization": f"Bearer {key or self.key}", **(headers or {})}
        return self.app.test_client().open(path, method=method, headers=sent, **options)

    def get(self, path, **options):
        """The body of a GET that has to succeed."""
        response = self.request("GET", path, **options)
        assert response.status_code == 200, response.text
        return response.json

    def attempt(self, encounter, action, *, key=None, headers=None, **beside):
        body = {"action": action, **beside}
        return self.request("POST", f"/v1/encounters/{encounter}/actions", key=key, headers=headers, json=body)

    def act(self, encounter, action, **beside):
        """The reply to an action that has to be accepted."""
        response = self.attempt(encounter, action, **beside)
        assert response.status_code == 200, response.text
        return response.json

    def make_key(self, role, *combatants):
        return self.request("POST", "/v1/keys", json={"role": role, "combatants": combatants}).json["key"]


class ReusedApi(Api):
    """For the `api` fixture. Compiling the routes costs more than most tests do, so one Flask app serves them all.

    The app's state is all in its `Service`, which is new for each test. Only the latest instance can be used.
    """

    _only_app = None

    def __init__(self, store, data_dir):
        super().__init__(store, data_dir)

    def _app(self, settings):
        app = ReusedApi._only_app = ReusedApi._only_app or create_app(settings, self.store)
        app.extensions["tussle"] = Service(settings, self.store, run_here)
        return app
