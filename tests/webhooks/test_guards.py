"""Where deliveries may go. Every name and address here is played by `network.py`."""

import base64
import json
import logging
import shutil
import ssl
import subprocess
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.api import Api
from tests.support.receiver import TOKEN, Answer
from tests.webhooks.campaign import Campaign
from tussle.rules import InvalidInput
from tussle.webhooks import transport
from tussle.webhooks.addresses import why_forbidden
from tussle.webhooks.urls import format_for, host_of, read_url

PUBLIC = "93.184.215.14"
NEVER = [
    *("169.254.169.254", "fe80::1", "fe80::1%eth0", "::ffff:169.254.0.1", "64:ff9b::a9fe:1", "2002:a9fe:1::"),
    *("::a9fe:1", "fd00:ec2::254", "100.100.100.200", "168.63.129.16", "0.0.0.0", "::", "224.0.0.1", "ff02::1"),
]
PRIVATE = [
    *("127.0.0.1", "127.9.9.9", "::1", "10.0.0.1", "172.16.0.1", "192.168.1.1", "100.64.0.1", "fd12::1", "fec0::1"),
    *("::ffff:127.0.0.1", "::ffff:10.0.0.1", "64:ff9b::a00:1", "64:ff9b:1::1", "2002:7f00:1::", "192.0.0.192"),
    *("0.1.2.3", "240.0.0.1", "2001:0:5db8:d70e::f5ff:fffe"),
]


@pytest.fixture
def hosted(store, data_dir, network):
    return Campaign(Api(store, data_dir, private_webhooks=False))


def named(receiver, host="hook.test"):
    return receiver.url.replace("127.0.0.1", host)


def test_each_kind_of_address_is_allowed_only_where_it_should_be():
    public = [PUBLIC, "2606:4700::1111", f"::ffff:{PUBLIC}", "64:ff9b::5db8:d70e"]
    everything = NEVER + PRIVATE + public
    assert [each for each in everything if not why_forbidden(each, private=True)] == PRIVATE + public
    assert [each for each in everything if not why_forbidden(each, private=False)] == public


@pytest.mark.parametrize("host", ["169.254.169.254", "[fe80::1]", "[::ffff:169.254.0.1]", "2851995649", "0xa9.254.0.1"])
def test_a_link_local_url_is_refused_at_once_in_any_spelling(host):
    with pytest.raises(InvalidInput, match="link-local"):
        read_url(f"http://{host}/", private=True)


def test_a_hosted_service_refuses_a_private_url_at_once_and_names_the_flag(hosted):
    for host in ("127.0.0.1", "localhost", "LOCALHOST.", "127.1", "[::1]", "10.0.0.1", "x@10.0.0.1", "１０.0.0.1"):
        status, problem = hosted.request("POST", "webhooks", {"url": f"http://{host}/{TOKEN}"})
        assert (status, "--private-webhooks" in problem["detail"], TOKEN in str(problem)) == (422, True, False)


def test_a_name_for_a_forbidden_address_is_never_dialled(campaign, hosted, receiver, network):
    for where, addresses in ((campaign, NEVER), (hosted, NEVER + PRIVATE)):
        hook = where.add(named(receiver))
        for address in addresses:
            network.names["hook.test"] = [address]
            assert hook.test() == {"delivered": False, "detail": why_forbidden(address, private=where is campaign)}
    assert network.dialled == []


def test_a_name_that_changes_its_address_is_checked_at_each_delivery(hosted, receiver, network, courier):
    answers = [[PUBLIC], ["127.0.0.1"]]
    network.names["hook.test"] = lambda: answers.pop(0)
    network.pretend(PUBLIC, receiver)
    hook = hosted.add(named(receiver))
    courier(private=False)
    hosted.pass_rounds(2)
    hook.drained()
    assert (network.dialled, receiver.revisions(), hook.first_failure()["revision"]) == ([PUBLIC], [1], 2)
    assert receiver.received[0].headers["host"] == f"hook.test:{receiver.port}"


def test_of_several_addresses_only_the_allowed_are_tried(hosted, receiver, network):
    network.names["hook.test"] = ["127.0.0.1", "93.184.215.15", "169.254.0.1", PUBLIC]
    network.pretend(PUBLIC, receiver)
    assert hosted.add(named(receiver)).test()["delivered"]
    assert network.dialled == ["93.184.215.15", PUBLIC]


def test_a_socket_that_turns_out_to_be_connected_elsewhere_is_sent_nothing(hosted, receiver, network):
    network.names["hook.test"] = [PUBLIC]
    network.pretend(PUBLIC, receiver, peer="::ffff:10.0.0.1")
    assert "private" in hosted.add(named(receiver)).test()["detail"]
    assert (network.dialled, receiver.received) == ([PUBLIC], [])


@pytest.mark.parametrize("status", [302, 307])
def test_no_redirect_is_followed(campaign, receive, status):
    elsewhere = receive()
    result = campaign.add(receive(lambda _: Answer(status, {"Location": elsewhere.url})).url).test()
    assert (result["delivered"], "redirect" in result["detail"], elsewhere.connections) == (False, True, 0)


def test_the_environments_proxy_and_netrc_are_ignored(campaign, receive, monkeypatch, tmp_path):
    receiver, proxy = receive(), receive()
    (tmp_path / "netrc").write_text("machine 127.0.0.1 login me password mine\n", encoding="utf-8")
    monkeypatch.setenv("NETRC", str(tmp_path / "netrc"))
    for name in ("http_proxy", "all_proxy", "no_proxy"):
        for spelling in (name, name.upper()):
            monkeypatch.setenv(spelling, "" if name == "no_proxy" else f"http://127.0.0.1:{proxy.port}")
    assert campaign.add(receiver.url).test()["delivered"]
    assert (proxy.connections, "authorization" in receiver.received[0].headers) == (0, False)


def test_a_password_in_the_url_is_sent_as_basic_authentication(campaign, receiver):
    campaign.add(named(receiver, "me:pass%21@127.0.0.1")).test()
    assert receiver.received[0].headers["authorization"] == "Basic " + base64.b64encode(b"me:pass!").decode()


def test_no_fault_puts_the_url_or_the_secret_in_a_log_or_a_reply(campaign, receive, caplog):
    caplog.set_level(logging.DEBUG)
    echoing = receive(lambda request: Answer(404, body=f"Cannot POST {request.path}"))
    garbled = receive(lambda _: Answer(raw=[b"HTTP/1.1 500 No\r\nA: b\r\nnot a header\r\n\r\n"]))
    urls = {
        echoing.url: "answered 404",
        garbled.url: "answered 500",
        named(echoing, "unknown.test"): "could not be looked up",
        named(echoing, "127.0.0.2"): "Nothing is listening",
        receive(lambda request: Answer(raw=[request.path.encode() + b"\r\n"])).url: "not HTTP",
    }
    for url, cause in urls.items():
        hook = campaign.add(url)
        shown = json.dumps([hook.test(), hook.listed()])
        assert cause in shown
        assert TOKEN not in shown + caplog.text
        assert hook.made["secret"] not in shown + caplog.text


def test_a_fault_of_our_own_is_logged_without_its_words_and_holds_nothing_up(
    campaign, receiver, courier, caplog, monkeypatch
):
    monkeypatch.setattr(transport, "post", lambda message, *_: {}[message.url])
    hook = campaign.add(receiver.url)
    courier()
    campaign.pass_rounds(2)
    assert hook.drained()["failed"] == 2
    assert ("KeyError" in caplog.text, TOKEN in caplog.text) == (True, False)


@pytest.mark.skipif(not shutil.which("openssl"), reason="needs the openssl program to make a certificate")
def test_https_needs_a_trusted_certificate_for_the_very_name(
    campaign, receive, network, tmp_path, monkeypatch, request
):
    pem, key = tmp_path / "certificate.pem", tmp_path / "key.pem"
    names = ["-subj", "/CN=hook.test", "-addext", "subjectAltName=DNS:hook.test"]
    making = ["openssl", "req", "-x509", "-nodes", "-newkey", "rsa:2048", "-keyout", key, "-out", pem, *names]
    subprocess.run(making, check=True, capture_output=True)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(pem, key)
    receiver = receive(tls=tls)
    network.names |= {"hook.test": ["127.0.0.1"], "other.test": ["127.0.0.1"], "near.test": ["169.254.0.1"]}
    assert "certificate" in campaign.add(named(receiver)).test()["detail"]
    monkeypatch.setenv("SSL_CERT_FILE", str(pem))
    transport._trust.cache_clear()
    request.addfinalizer(transport._trust.cache_clear)
    assert "certificate" in campaign.add(named(receiver, "other.test")).test()["detail"]
    assert "link-local" in campaign.add(named(receiver, "near.test")).test()["detail"]
    assert campaign.add(named(receiver)).test()["delivered"]
    assert len(receiver.received) == 1


@pytest.mark.parametrize(
    "url",
    [
        *("", "e.test/x", "ftp://e.test", "file:///x", "http://", "http://e.test:99999", "http://[", "http://e..test"),
        *("http://a b", "http://e.test/\nx", "http://e.test\\@x.test"),
    ],
)
def test_what_is_not_a_web_url_is_refused(url):
    with pytest.raises(InvalidInput, match="whole URL"):
        read_url(url, private=True)


@settings(max_examples=300, deadline=None, derandomize=True, database=None)
@given(st.sampled_from(["", "http://", "https://["]), st.text("ab1.:/@[]%#?ß℀\0 -", max_size=20))
def test_any_text_is_either_refused_or_a_url_with_a_host(start, rest):
    with suppress(InvalidInput):
        url = read_url(start + rest, private=False)
        assert host_of(url)
        assert format_for(url, None) == "json"


@pytest.mark.parametrize(
    ("pasted", "kind"),
    [
        (" <https://discord.com/api/webhooks/1/a-b_c>\n", "discord"),
        ("https://canary.discordapp.com/api/v10/webhooks/1/a?thread_id=2", "discord"),
        ("https://discord.com/api/webhooks/1/a/slack", "slack"),
        ("https://hooks.slack.com/services/T/B/x", "slack"),
        ("https://discord.com.e.test/api/webhooks/1/a", "json"),
    ],
)
def test_the_pasted_url_is_enough_to_tell_the_format(campaign, pasted, kind):
    assert campaign.add(pasted).made["format"] == kind


def test_the_wrong_link_or_format_for_discord_is_explained():
    with pytest.raises(InvalidInput, match="Copy Webhook URL"):
        format_for("https://discord.com/channels/1/2", None)
    with pytest.raises(InvalidInput, match='only the format "discord"'):
        format_for("https://discord.com/api/webhooks/1/a", "json")


def test_an_ipv6_url_is_dialled_as_its_address(campaign, receiver, network):
    campaign.add(named(receiver, "[fd12::1]")).test()
    assert network.dialled == ["fd12::1"]
