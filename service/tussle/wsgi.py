"""The entry point for any WSGI server: `tussle.wsgi:application`.

It reads the variables of `tussle serve`, with the defaults of a service that others can reach. It starts a thread, so
each worker process has to import it for itself: do not preload it.
"""

from tussle.api.app import create_app
from tussle.cli.serve import serve, settings_from
from tussle.server.http_server import open_or_explain, start_logging
from tussle.server.odds_processes import OddsProcesses
from tussle.webhooks import start_courier

__all__ = ["application"]

start_logging()
_settings = settings_from(serve.make_context("tussle.wsgi", []).params, hosted=True)
_store = open_or_explain(_settings)
application = create_app(_settings, _store, OddsProcesses().run)
start_courier(_store, _settings)
