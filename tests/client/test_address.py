import pytest

from tussle import Client
from tussle.client import NoKey, TussleError
from tussle.client.address import find_service
from tussle.client.pairing import Pairing, write_pairing

LOCAL = Pairing("http://127.0.0.1:1", "local")
ELSEWHERE = "https://tussle.example/table"


@pytest.fixture
def paired(tmp_path, monkeypatch):
    monkeypatch.delenv("TUSSLE_URL")
    write_pairing(tmp_path, LOCAL)
    return lambda url=None, key=None: find_service(url, key, tmp_path)


def test_with_nothing_given_it_is_this_computers_service(paired):
    assert paired() == LOCAL


def test_the_variables_come_before_the_pairing_file_and_arguments_before_both(paired, monkeypatch):
    monkeypatch.setenv("TUSSLE_URL", f"{ELSEWHERE}/")
    monkeypatch.setenv("TUSSLE_KEY", "variable")
    assert paired() == (ELSEWHERE, "variable")
    assert paired("box:9", "given") == ("http://box:9", "given")
    assert paired(f"{ELSEWHERE}/#key=linked") == (ELSEWHERE, "linked")


def test_a_pairing_link_serves_as_either_argument(paired):
    pairing = Pairing(ELSEWHERE, "a+b/c")
    assert paired(f' "{pairing.link}"\n') == paired(key=pairing.link) == pairing


def test_this_computers_key_goes_to_no_other_address(paired):
    assert paired(ELSEWHERE).key is None
    assert paired("localhost:1").key == "local"


def test_with_no_key_nothing_is_sent():
    with pytest.raises(NoKey, match="TUSSLE_KEY"):
        Client().me()


@pytest.mark.parametrize(
    ("url", "key", "code"),
    [("ftp://x", None, "bad_url"), ("http://x:port", None, "bad_url"), (None, "sec\nret", "bad_key")],
)
def test_what_is_mangled_is_refused(url, key, code):
    with pytest.raises(TussleError) as raised:
        Client(url, key)
    assert raised.value.code == code


def test_a_proxy_and_a_netrc_file_do_not_get_in_the_way(shared, monkeypatch, tmp_path):
    (tmp_path / "netrc").write_text("default login me password mine", encoding="utf-8")
    monkeypatch.setenv("NETRC", str(tmp_path / "netrc"))
    monkeypatch.setenv("http_proxy", Client().url)
    monkeypatch.setenv("no_proxy", "")
    client = Client(Pairing(shared.url, shared.key).link)
    assert client.me()["role"] == "referee"
    assert shared.key not in repr(client)
