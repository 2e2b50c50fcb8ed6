"""The application in this process, called through Flask's test client."""

from tests.support.service import KEY
from tussle.api.app import create_app
from tussle.settings import Settings


class Api:
    def __init__(self, store, data_dir, **settings):
        self.store = store
        self.app = create_app(Settings(data_dir=data_dir, key=KEY, **settings), store)
        self.key = KEY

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
