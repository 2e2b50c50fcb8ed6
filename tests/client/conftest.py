import pytest

from tests.support.service import free_port
from tussle import Client

CAST = [
    {"id": "brom", "name": "Brom", "strength": 16},
    {"id": "ogre", "name": "Ogre", "kind": "monster", "strength": 19},
]


@pytest.fixture(autouse=True)
def hide_the_real_service(monkeypatch, tmp_path):
    """A client with no address must find neither the default port nor the pairing of whoever runs the tests."""
    monkeypatch.setenv("TUSSLE_URL", f"http://127.0.0.1:{free_port()}")
    monkeypatch.setenv("TUSSLE_DATA_DIR", str(tmp_path / "nothing"))
    monkeypatch.delenv("TUSSLE_KEY", raising=False)


@pytest.fixture
def client(shared):
    with Client(shared.url, shared.key) as connected:
        yield connected


@pytest.fixture
def fight(client, tmp_path):
    """The id of a fresh encounter."""
    return client.setup(f"Crypt é?#% {tmp_path.name}", CAST)["encounter"]
