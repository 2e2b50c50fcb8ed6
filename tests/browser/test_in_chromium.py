"""The built engine in Chromium. A start is costly, so most of these share one, which the first test watches start."""

import base64
from io import BytesIO
from pathlib import Path

import openpyxl
import pytest

from tests.support.cast import GRAB, PAIR, dice

RELEASED = Path(__file__).parents[1] / "released"


@pytest.fixture(scope="module")
def started(open_page):
    page = open_page()
    page.evaluate("""() => {
      globalThis.engine = startEngine({ storage: shelf, timeLimit: 300_000 });
      globalThis.early = Promise.all([act(engine), act(engine)]);
    }""")
    return page


@pytest.fixture
def page(started):
    started.evaluate("""async () => {
      await early;
      Object.assign(shelf, { chunks: [], before: async () => {}, after: async () => {}, latest: undefined });
      await engine.refresh();
    }""")
    return started


def test_early_requests_wait_for_the_start_and_run_in_order(started):
    assert [reply["revision"] for reply in started.evaluate("early")] == [1, 2]


def test_it_plays_and_reloads_in_an_insecure_context(page):
    assert page.evaluate("[isSecureContext, 'subtle' in crypto, 'locks' in navigator]") == [False, False, False]

    reply = page.evaluate(
        "(body) => ask(engine, '/v1/encounters/cave/actions', body)", {"action": GRAB, "combatants": PAIR}
    )
    page.evaluate("engine.refresh()")

    assert (reply["status"], page.evaluate("revision(engine)")) == (200, 1)


def test_a_reply_waits_until_it_is_stored(page):
    seen = page.evaluate("""async () => {
      const seen = [];
      shelf.before = () => new Promise((resolve) => setTimeout(resolve, 100));
      shelf.after = async () => seen.push("stored");
      await Promise.all([act(engine).then(() => seen.push("told")), revision(engine).then((each) => seen.push(each))]);
      return seen;
    }""")
    assert seen == ["stored", "told", 1]


@pytest.mark.parametrize(
    ("error", "status", "code", "detail"),
    [
        ('new DOMException("", "QuotaExceededError")', 507, "storage_full", "Nothing was changed"),
        ('new Error("The socket closed")', 503, "storage_unavailable", "The socket closed. Nothing was changed."),
        ('Object.assign(new Error("Not you."), { code: "not_in_charge" })', 503, "not_in_charge", "Not you."),
    ],
)
def test_an_action_that_cannot_be_stored_is_rolled_back(page, error, status, code, detail):
    page.evaluate(f"async () => {{ await act(engine); shelf.before = async () => {{ throw {error}; }}; }}")
    refused = page.evaluate("act(engine)")

    assert (refused["status"], refused["code"], detail in refused["detail"]) == (status, code, True)
    assert page.evaluate("revision(engine)") == 1
    assert page.evaluate("() => { shelf.before = async () => {}; return act(engine); }")["revision"] == 2


def test_a_write_that_happened_in_spite_of_its_error_is_answered(page):
    reply = page.evaluate("() => { shelf.after = async () => { throw new Error('Lost'); }; return act(engine); }")

    assert (reply["status"], page.evaluate("revision(engine)")) == (200, 1)


def test_a_writer_that_is_behind_is_refused_and_acts_on_what_the_other_stored(page):
    """The chunks that this engine wrote before it was taken back stand for another tab's."""
    fall_behind = """async (headers) => {
      const before = [...shelf.chunks];
      await act(engine, { headers });
      const theirs = shelf.chunks;
      shelf.chunks = before;
      await engine.refresh();
      shelf.chunks = theirs;
    }"""
    page.evaluate(fall_behind, {})
    assert page.evaluate("act(engine)")["revision"] == 2

    page.evaluate(fall_behind, {"Idempotency-Key": "click"})
    assert page.evaluate("act(engine, { headers: { 'Idempotency-Key': 'click' } })")["revision"] == 3

    page.evaluate(fall_behind, {})
    page.evaluate("() => { shelf.latest = async () => shelf.chunks.at(-1).number; }")
    assert page.evaluate("revision(engine)") == 4


def test_a_request_that_is_given_up_while_it_waits_is_not_run(page):
    outcome = page.evaluate("""async () => {
      const controller = new AbortController();
      shelf.before = async () => controller.abort();
      const [, second] = await Promise.allSettled([act(engine), act(engine, { signal: controller.signal })]);
      return [second.reason.name, await revision(engine)];
    }""")
    assert outcome == ["AbortError", 1]


def test_odds_do_not_hold_up_an_action(page):
    body = {"action": GRAB, "combatants": PAIR, "dice": dice(hilda_attack=20, gnoll_attack=1)}
    first, odds, refused = page.evaluate(
        """async (body) => {
          const odds = ask(engine, "/v1/encounters/cave/odds", { ...body, dice: [] });
          const first = await Promise.race([odds, ask(engine, "/v1/encounters/cave/actions", body)]);
          return [first, await odds, await ask(engine, "/v1/encounters/cave/odds", body)];
        }""",
        body,
    )
    assert (first.get("outcome"), refused["status"]) == ("landed", 409)
    assert sum(odds["outcomes"].values()) == pytest.approx(1)


def test_a_backup_restores_even_over_damaged_chunks(page):
    seen = page.evaluate("""async () => {
      await act(engine);
      const backup = await engine.backup();
      await act(engine);
      const seen = [await engine.restore(new Blob(["junk"])).catch((error) => error.code), await revision(engine)];
      shelf.chunks[0].text = "junk";
      seen.push(await engine.refresh().catch((error) => error.code), (await act(engine)).code);
      await engine.restore(backup);
      await engine.refresh();
      seen.push(await revision(engine));
      await engine.restore(null);
      return [...seen, await revision(engine)];
    }""")
    assert seen == ["storage_damaged", 2, "storage_damaged", "storage_damaged", 1, 0]


def test_the_first_releases_database_is_migrated_in_the_browser(page):
    backup = base64.b64encode((RELEASED / "database-0001.sqlite3").read_bytes()).decode()
    page.evaluate("(text) => engine.restore(new Blob([Uint8Array.from(atob(text), (c) => c.charCodeAt(0))]))", backup)

    assert page.evaluate("act(engine)")["revision"] == 11


def test_workbooks_and_western_text_are_read_in_the_browser(page):
    book, file = openpyxl.Workbook(), BytesIO()
    for row in (["Name", "AC"], ["Zoë", 14]):
        book.active.append(row)
    book.save(file)
    for name, content in (("party.xlsx", file.getvalue()), ("party.csv", "Name,AC\nZoë,14\n".encode("cp1252"))):
        body = {"file": base64.b64encode(content).decode(), "file_name": name}
        reply = page.evaluate("(body) => ask(engine, '/v1/rosters/read', body)", body)
        assert [each["name"] for each in reply.get("combatants", ())] == ["Zoë"], reply


def test_paths_queries_and_empty_replies_are_as_the_services(page):
    seen = page.evaluate("""async () => {
      const path = `v1/encounters/${encodeURIComponent("Höhle ?#%")}`;
      const { encounter } = await ask(engine, `${path}/actions`, { action: { type: "end_round" } });
      const { entries } = await ask(engine, `${path}/log?after=1`);
      const { status } = await engine.fetch(path, { method: "delete" });
      return [encounter, entries, status, (await ask(engine, "/v1/webhooks")).code];
    }""")
    assert seen == ["Höhle ?#%", [], 204, "needs_service"]


def test_a_crashed_worker_is_replaced_and_closing_ends_it_all(page):
    page.evaluate("act(engine)")
    seen = page.evaluate("""async () => {
      const post = Worker.prototype.postMessage;
      Worker.prototype.postMessage = function () {
        Worker.prototype.postMessage = post;
        post.call(this, { name: "no_such_call", given: {}, buffers: {} });
      };
      const seen = [(await act(engine)).code, (await act(engine)).revision];
      const waiting = act(engine);
      engine.close();
      return [...seen, (await waiting).code, (await act(engine)).code];
    }""")
    assert seen == ["engine_failed", 2, "engine_closed", "engine_closed"]


@pytest.mark.parametrize(
    ("file", "answer", "reason"),
    [
        (
            "library.bin",
            lambda route: route.fulfill(status=404),
            "library.bin could not be loaded.",
        ),
        ("pyodide.asm.wasm", lambda route: route.fulfill(body="<html>"), "pyodide.asm.wasm is damaged"),
        ("app.bin", lambda route: None, "could not be loaded. The server did not answer in 1 s."),
    ],
)
def test_an_engine_that_cannot_start_says_why(open_page, file, answer, reason):
    with open_page() as page:
        page.route(f"**/{file}", answer)
        reply = page.evaluate("(timeLimit) => act(startEngine({ timeLimit }))", 1000 if file == "app.bin" else 300_000)
        page.unroute_all(behavior="ignoreErrors")

    assert (reply["status"], reply["code"], reason in reply["detail"]) == (503, "engine_failed", True), reply
