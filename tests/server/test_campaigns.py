import json
import subprocess
import sys

import pytest
import requests
from sqlalchemy import func, select

from tests.support.cast import END_ROUND, HEADBUTT, pin_the_gnoll
from tests.support.databases import database_flags
from tests.support.service import clean_environment, free_port, run_tussle, wait_until
from tussle.store.schema import metadata

WSGI_SERVER = """
import sys
from wsgiref.simple_server import make_server
from tussle.wsgi import application
make_server("127.0.0.1", int(sys.argv[1]), application).serve_forever()
"""


def row_counts(store):
    with store.read() as connection:
        return {
            name: connection.scalar(select(func.count()).select_from(table)) for name, table in metadata.tables.items()
        }


@pytest.mark.both_databases
def test_a_campaign_is_made_and_removed_with_all_that_is_in_it(api, store, data_dir, database):
    def campaign(*words):
        return run_tussle("campaign", *words, "--data-dir", data_dir, *database_flags(database))

    pin_the_gnoll(api)
    before = row_counts(store)
    key = json.loads(campaign("add", "tuesday", "--json").stdout)["key"]
    api.request("PUT", "/v1/tables/headbutt", json=HEADBUTT, key=key)
    api.request("POST", "/v1/webhooks", json={"url": f"http://127.0.0.1:{free_port()}/", "format": "json"}, key=key)

    assert api.act("cave", END_ROUND, key=key)["revision"] == 1
    assert "already" in campaign("add", "tuesday").stderr
    assert (
        api.get("/v1/me", key=json.loads(campaign("key", "tuesday", "--json").stdout)["key"])["campaign"] == "tuesday"
    )
    assert [each["name"] for each in json.loads(campaign("list", "--json").stdout)["campaigns"]] == [
        "default",
        "tuesday",
    ]
    assert campaign("remove", "tuesday", "--yes").returncode == 0
    assert api.request("GET", "/v1/me", key=key).status_code == 401
    assert row_counts(store) == before


def test_any_wsgi_server_can_serve_it_with_a_hosts_defaults(data_dir, tmp_path):
    key = json.loads(run_tussle("campaign", "add", "tuesday", "--json", "--data-dir", data_dir).stdout)["key"]
    port, log = free_port(), tmp_path / "log"
    environment = clean_environment(TUSSLE_DATA_DIR=str(data_dir), TUSSLE_RATE_LIMIT="1")

    def act():
        try:
            url, headers = f"http://127.0.0.1:{port}/v1/encounters/cave/actions", {"Authorization": f"Bearer {key}"}
            return requests.post(url, json={"action": END_ROUND}, headers=headers, timeout=30).json()
        except requests.ConnectionError:
            return None

    with log.open("wb") as output:
        server = subprocess.Popen([sys.executable, "-c", WSGI_SERVER, str(port)], env=environment, stderr=output)
    try:
        assert wait_until(act, 60)["round"] == 2
        assert act()["code"] == "rate_limited"
    finally:
        server.kill()
        server.wait()
    assert "campaign=tuesday" in log.read_text(encoding="utf-8")
