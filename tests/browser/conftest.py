import pytest

from tests.support.static_host import TYPES, StaticHost, files_in

# What the tests' scripts can use: a storage in an array, with faults to order, and a short way to send a request.
HELPERS = """async (address) => {
  Object.assign(globalThis, await import(`${address}engine.js`));
  globalThis.shelf = {
    chunks: [],
    before: async () => {},
    after: async () => {},
    read: async () => [...shelf.chunks],
    drop: async (before) => { shelf.chunks = shelf.chunks.filter(({ number }) => number >= before); },
    async append(chunk) {
      await shelf.before();
      if (shelf.chunks.some(({ number }) => number >= chunk.number)) return false;
      shelf.chunks.push(chunk);
      await shelf.after();
      return true;
    },
  };
  globalThis.ask = async (engine, path, body, init) => {
    const reply = await engine.fetch(path, { method: body ? "POST" : "GET", body: JSON.stringify(body), ...init });
    return { ...(await reply.json()), status: reply.status };
  };
  globalThis.act = (engine, init) =>
    ask(engine, "/v1/encounters/cave/actions", { action: { type: "end_round" } }, init);
  globalThis.revision = async (engine) => (await ask(engine, "/v1/encounters/cave")).revision ?? 0;
}"""
# Chromium is started with this name mapped to loopback. Unlike 127.0.0.1, it is not a secure context.
PLAIN_HOST = "table.test"


@pytest.fixture(scope="module")
def engine_address(engine_folder):
    with StaticHost(files_in(engine_folder), TYPES | {".wasm": "text/plain", ".bin": "text/html"}) as host:
        yield host.address(name=PLAIN_HOST)


@pytest.fixture(scope="module")
def open_page(browser, engine_address):
    """Opens a page that has the helpers, on plain http and another origin than the engine's. It reaches no other."""
    with StaticHost({"index.html": b"<!doctype html>"}) as host, browser.new_context() as context:
        home = host.address(name=PLAIN_HOST)
        context.route(lambda url: not url.startswith((home, engine_address, "blob:")), lambda route: route.abort())

        def opened():
            page = context.new_page()
            page.goto(home)
            page.evaluate(HELPERS, engine_address)
            return page

        yield opened
