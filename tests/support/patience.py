"""How long browser tests wait. Playwright has one timeout for all of a process's assertions, so it is set only here."""

from playwright.sync_api import expect

PATIENCE = 30  # Seconds. Generous, so that a loaded machine fails no test.
expect.set_options(timeout=PATIENCE * 1000)
