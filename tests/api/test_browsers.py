import pytest

from tests.support.api import Api

FORGE = "https://table.example"
PREFLIGHT = {
    "Origin": FORGE,
    "Access-Control-Request-Method": "POST",
    "Access-Control-Request-Headers": "authorization,content-type,idempotency-key",
    "Access-Control-Request-Private-Network": "true",
}


def test_a_preflight_needs_no_key(api):
    reply = api.app.test_client().options("/v1/encounters/cave/actions", headers=PREFLIGHT)

    assert reply.status_code == 200
    assert reply.headers["Access-Control-Allow-Origin"] == FORGE
    assert reply.headers["Access-Control-Allow-Headers"] == "authorization, content-type, idempotency-key"
    assert reply.headers["Access-Control-Allow-Private-Network"] == "true"
    assert "Access-Control-Allow-Credentials" not in reply.headers


@pytest.mark.parametrize(
    ("path", "key", "status"), [("/v1/me", "wrong", 401), ("/v1/x", None, 404), ("/v1/changes?after=x", None, 422)]
)
def test_a_page_can_read_errors_too(api, path, key, status):
    reply = api.request("GET", path, key=key, headers={"Origin": FORGE})

    assert (reply.status_code, reply.headers["Access-Control-Allow-Origin"]) == (status, FORGE)


@pytest.mark.parametrize(
    ("origin", "allowed"),
    [(FORGE, True), ("http://[::1]:30000", True), (f"{FORGE}.evil.example", False), ("http://1:30000", False)],
)
def test_a_host_can_name_the_exact_origins_that_may_call(store, data_dir, origin, allowed):
    api = Api(store, data_dir, origins=(FORGE, "http://[::1]:30000"))

    assert (
        "Access-Control-Allow-Origin" in api.request("GET", "/v1/me", headers={"Origin": origin}).headers
    ) == allowed


@pytest.mark.browser
def test_the_api_page_works_with_nothing_from_the_internet(service, browser):
    with browser.new_context() as context:
        page, elsewhere = context.new_page(), []
        page.route(
            lambda url: not url.startswith(service.url),
            lambda route: (elsewhere.append(route.request.url), route.abort()),
        )
        page.goto(f"{service.url}/docs")
        page.get_by_text("Take an action", exact=True).click()
        page.get_by_text("Idempotency-Key").first.wait_for()

        assert elsewhere == []
        assert page.locator(".errors-wrapper").count() == 0
