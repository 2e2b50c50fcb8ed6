import os

import pytest


def give_up(reason):
    """Skip a test that cannot run here. In CI, where every test has to run, fail it."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
