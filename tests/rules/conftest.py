import pytest

from tests.rules.bout import Bout


@pytest.fixture
def bout():
    return Bout()
