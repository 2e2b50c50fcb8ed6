"""Deleting gives the space back."""

import os
import shutil
from contextlib import closing
from pathlib import Path

import pytest

from tests.support.api import Api
from tests.support.cast import END_ROUND, SETUP
from tussle.store import open_store
from tussle.store.backup import back_up
from tussle.store.startup import FILE_NAME

CROWD = [{"id": f"x{number}", "name": os.urandom(100).hex(), "strength": 9} for number in range(200)]


def size_of(folder):
    return sum(file.stat().st_size for file in folder.glob(f"{FILE_NAME}*"))


@pytest.mark.parametrize("released", [None, "database-0001.sqlite3"])
def test_the_database_and_its_backups_shrink_when_an_encounter_is_deleted(tmp_path, released):
    if released:
        shutil.copyfile(Path(__file__).parents[1] / "released" / released, tmp_path / FILE_NAME)
    with closing(open_store(tmp_path)) as store:
        api, before = Api(store, tmp_path), back_up(store, tmp_path / "before").stat().st_size
        api.act("crowd", SETUP, combatants=CROWD)
        for _ in range(20):
            api.act("crowd", END_ROUND)
        assert back_up(store, tmp_path / "full").stat().st_size > before + 500_000

        api.request("DELETE", "/v1/encounters/crowd")

        assert size_of(tmp_path) < before + 100_000
        assert back_up(store, tmp_path / "after").stat().st_size < before + 20_000
