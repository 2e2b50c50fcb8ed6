"""The tables of webhooks and their outbox."""
