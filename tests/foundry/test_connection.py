"""Pairing is one paste, and Test Connection names each failure with its cure."""

from functools import partial
from urllib.parse import urlsplit

from playwright.sync_api import expect

from tests.foundry.plays import GRAPPLING, MISS, both_generations, service_only
from tests.support.service import free_port

pytestmark = service_only


def finding_for(seat, text):
    form = seat.window("Connect to Tussle")
    form.get_by_label("Pairing text").fill(text)
    seat.choose("Test Connection")
    result = form.get_by_role("status")
    expect(result).not_to_have_attribute("data-finding", "testing")
    return result.get_attribute("data-finding"), result.inner_text()


def hosted(table, origin):
    """A referee on a hosted Foundry. The test answers for every named host itself, so nothing leaves this machine."""

    def answer(route):
        address = urlsplit(route.request.url)
        if address.path == "/events":
            route.fulfill(body='retry: 3600000\ndata: {"live": true}\n\n', content_type="text/event-stream")
        elif address.hostname == "foundry.test":
            route.fulfill(
                response=route.fetch(url=f"http://127.0.0.1:{table.server.port}{address.path}?{address.query}")
            )
        else:
            route.abort()

    page = table.disposable_page()
    page.route(lambda url: urlsplit(url).hostname.endswith((".test", ".local")), answer)
    page.goto(origin + table.page_of("referee"))
    return page


def test_an_unpaired_browser_in_a_world_that_used_the_service_is_paired_by_one_paste(table):
    referee = table.join("referee", paired=False)
    form = referee.window("Connect to Tussle")
    form.get_by_label("Pairing text").fill(f"Paste this into Foundry:  {table.pairing}  Ctrl-C stops the service.")
    form.get_by_label("Pairing text").dispatch_event("paste")
    expect(form.get_by_role("status")).to_contain_text("Connected to Tussle")
    expect(form.get_by_label("Pairing text")).to_have_value("")

    table.load_dice({"Ogre": MISS, "Brand": {"attack": 20}})
    referee.choose("Close").select("Brand").target("Ogre").press("Grab")
    assert referee.icons("Ogre") == [GRAPPLING]
    referee.reload()
    expect(referee.window()).to_have_count(0)


@both_generations
def test_the_connection_check_explains_mixed_content_origin_key_and_service_down(table, referee, receiver):
    referee.tool("Connection")
    cases = {
        f"http://127.0.0.1:{free_port()}/#key=k": ("down", 'Start the service with "tussle serve"'),
        f"{table.service.url}/#key=wrong": ("wrong_key", 'Run "tussle pair"'),
        f"http://127.0.0.1:{receiver.port}/#key=k": ("origin", f"http://localhost:{table.server.port}"),
        "": ("connected", "Connected"),
    }
    for text, (cause, cure) in cases.items():
        finding, explanation = finding_for(referee, text)
        assert (finding, cure in explanation) == (cause, True)

    finding, explanation = hosted_finding(table, "https://foundry.test", "http://service.test:8000/#key=k")
    assert (finding, "https address" in explanation) == ("mixed_content", True)


def hosted_finding(table, origin, text, deny=False):
    page = hosted(table, origin)
    if deny:
        page.context.grant_permissions([], origin=origin)
    form = page.get_by_role("dialog")
    form.get_by_label("Pairing text").fill(text)
    form.get_by_role("button", name="Test Connection").click()
    result = form.get_by_role("status")
    expect(result).not_to_have_attribute("data-finding", "testing")
    found = result.get_attribute("data-finding"), result.inner_text()
    page.close()
    return found


def test_a_service_that_is_down_on_the_local_network_is_blamed_on_mixed_content_only_where_that_is_blocked(table):
    page = hosted(table, "https://foundry.test")
    finding = """async () => {
        const { diagnose } = await import("/modules/tussle/scripts/service/diagnosis.js");
        return (await diagnose({ url: "http://service.local:8733", key: "k" })).finding;
    }"""
    page.wait_for_function("globalThis.standIn?.ready")
    assert page.evaluate(finding) == "down"
    page.evaluate("delete Request.prototype.targetAddressSpace")
    assert page.evaluate(finding) == "mixed_content"


def test_the_connection_check_explains_a_denied_local_network_and_a_plain_http_host(table):
    nothing_there = f"http://127.0.0.1:{free_port()}/#key=k"
    assert hosted_finding(table, "https://foundry.test", nothing_there, deny=True)[0] == "permission"
    assert hosted_finding(table, "http://foundry.test", nothing_there)[0] == "insecure_page"


def test_the_connection_check_explains_other_versions_other_programs_and_other_roles(table, referee):
    referee.tool("Connection")
    viewer = table.service.request("POST", "/v1/keys", json={"role": "viewer"}).json()["key"]
    assert finding_for(referee, f"{table.service.url}/#key={viewer}")[0] == "not_referee"
    assert finding_for(referee, table.service.url)[0] == "no_pairing"
    for health, cause in (
        ({"service": "tussle", "api": 2, "version": "9.0.0"}, "other_api"),
        ({"service": "printer"}, "not_tussle"),
    ):
        referee.page.route(f"{table.service.url}/health", partial(answer_with, health))
        assert finding_for(referee, table.pairing)[0] == cause


def answer_with(health, route, *_):
    route.fulfill(json=health, headers={"Access-Control-Allow-Origin": "*"})
