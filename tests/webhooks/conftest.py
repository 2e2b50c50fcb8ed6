from contextlib import ExitStack
from dataclasses import replace

import pytest

from tests.support.receiver import Receiver
from tests.webhooks.campaign import Campaign
from tests.webhooks.network import Network
from tussle.settings import Settings
from tussle.webhooks import start_courier
from tussle.webhooks.policy import Policy

# The courier polls so seldom that a test fails unless an action wakes it.
QUICK = Policy(back_off=(0.02, 0.04), look_every=60)


@pytest.fixture
def network(monkeypatch):
    return Network(monkeypatch)


@pytest.fixture
def receive(network):
    """Starts a receiver that this process can reach."""
    with ExitStack() as closing:

        def start(*answer, **options):
            started = closing.enter_context(Receiver(*answer, **options))
            network.pretend("127.0.0.1", started)
            return started

        yield start


@pytest.fixture
def receiver(receive):
    return receive()


@pytest.fixture
def courier(store, data_dir, receive):
    """Starts a courier, with these changes to a quick policy."""
    with ExitStack() as closing:

        def start(private=True, **policy):
            started = start_courier(store, Settings(data_dir, private_webhooks=private), replace(QUICK, **policy))
            closing.callback(started.stop)
            return started

        yield start


@pytest.fixture
def campaign(api, network):
    """No courier runs until the test starts one."""
    return Campaign(api)
