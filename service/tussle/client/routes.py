"""The `Client` class, which adds the routes that manage a campaign to those of a fight."""

from collections.abc import Iterable, Mapping
from typing import Any, cast

from tussle.client.fights import FightRoutes
from tussle.client.rosters import RosterRoutes
from tussle.client.shapes import Data

_WEBHOOK_TEST_SECONDS = 60


class Client(FightRoutes, RosterRoutes):
    """Calls a Tussle service with one key. Replies are plain dictionaries, and errors are `TussleError`s."""

    def health(self) -> Data:
        return self._one("GET", "health")

    def ready(self) -> Data:
        return self._one("GET", "ready")

    def me(self) -> Data:
        """This key's `role`, `campaign` and `combatants`."""
        return self._one("GET", "v1", "me")

    def options(self) -> Data:
        """The `options` in force, those that were `stated`, and the `catalogue` that explains them."""
        return self._one("GET", "v1", "options")

    def set_options(self, **changes: bool | int | str | None) -> Data:
        """Change the campaign's options. A value of `None` restores the default."""
        return self._one("PATCH", "v1", "options", json=changes)

    def campaign(self) -> Data:
        """The feed's `cursor`, a mark of the `settings`, and the encounter that `players_see`."""
        return self._one("GET", "v1", "campaign")

    def showing(self) -> str | None:
        """The encounter that the referee is showing to the players."""
        return cast(str | None, self._one("GET", "v1", "showing")["encounter"])

    def show(self, encounter: str | None) -> None:
        """Put an encounter on the players' links and the overlay. With `None` they show none."""
        self._call("PUT", "v1", "showing", json={"encounter": encounter})

    def follow_play(self) -> None:
        """Let the players' links follow whichever encounter is being played, as they do at first."""
        self._call("DELETE", "v1", "showing", repeatable=True)

    def phone_links(self, link: str) -> list[Data]:
        """Each form of a `link` to the web page that another device can open, with its `qr_code`."""
        return cast(list[Data], self._one("POST", "v1", "phone-links", json={"link": link}, repeatable=True)["links"])

    def catalogue(self) -> Data:
        """The `statuses`, `actions`, `intents` and other fixed lists, with their words."""
        return self._one("GET", "v1", "catalogue")

    def snares(self) -> list[Data]:
        return self._many("snares", "v1", "snares")

    def put_snare(self, name: str, snare: Mapping[str, Any]) -> Data:
        """Store a snare of the campaign's own: its `binding`, and any `label`, `attack_roll` and `armor_class`."""
        return self._one("PUT", "v1", "snares", name, json=dict(snare))

    def delete_snare(self, name: str) -> None:
        self._call("DELETE", "v1", "snares", name)

    def event_types(self) -> list[Data]:
        return self._many("event_types", "v1", "event-types")

    def tables(self) -> list[Data]:
        return self._many("tables", "v1", "tables")

    def table(self, name: str) -> Data:
        return self._one("GET", "v1", "tables", name)

    def put_table(self, name: str, table: Mapping[str, Any]) -> Data:
        return self._one("PUT", "v1", "tables", name, json=dict(table))

    def delete_table(self, name: str) -> None:
        self._call("DELETE", "v1", "tables", name)

    def list_keys(self) -> list[Data]:
        return self._many("keys", "v1", "keys")

    def make_key(self, role: str, *, name: str = "", combatants: Iterable[str] = ()) -> Data:
        """The `key` is shown only in this reply. For a player's key, give the ids of their `combatants`."""
        return self._one("POST", "v1", "keys", json={"role": role, "name": name, "combatants": list(combatants)})

    def revoke_key(self, key_id: str) -> None:
        self._call("DELETE", "v1", "keys", key_id)

    def webhooks(self) -> list[Data]:
        return self._many("webhooks", "v1", "webhooks")

    def add_webhook(self, url: str, format: str | None = None, **fields: Any) -> Data:
        """`fields` are `name`, `audience`, `events` and `lean`. The `secret` is shown only in this reply."""
        return self._one(
            "POST", "v1", "webhooks", json={"url": url, **({"format": format} if format else {}), **fields}
        )

    def change_webhook(self, webhook_id: str, **changes: Any) -> Data:
        """`changes` are `paused`, `name`, `audience`, `events` and `lean`."""
        return self._one("PATCH", "v1", "webhooks", webhook_id, json=changes)

    def delete_webhook(self, webhook_id: str) -> None:
        self._call("DELETE", "v1", "webhooks", webhook_id)

    def test_webhook(self, webhook_id: str) -> Data:
        return self._one("POST", "v1", "webhooks", webhook_id, "test", timeout=_WEBHOOK_TEST_SECONDS)

    def webhook_failures(self, webhook_id: str) -> list[Data]:
        return self._many("failures", "v1", "webhooks", webhook_id, "failures")

    def replay_webhook(self, webhook_id: str) -> Data:
        """Queue its failed deliveries again."""
        return self._one("POST", "v1", "webhooks", webhook_id, "replay")

    def system(self, system_id: str) -> Data:
        return self._one("GET", "v1", "systems", system_id)

    def read_actor(self, system_id: str, actor: Mapping[str, Any]) -> Data:
        """A Foundry actor as a `combatant`, which still needs an `id`, and the fields that were `assumed`."""
        return self._one("POST", "v1", "systems", system_id, "combatant", json=dict(actor), repeatable=True)

    def put_mapping(self, system_id: str, mapping: Mapping[str, Any]) -> Data:
        return self._one("PUT", "v1", "systems", system_id, "mapping", json=dict(mapping))

    def delete_mapping(self, system_id: str) -> None:
        self._call("DELETE", "v1", "systems", system_id, "mapping")

    def bookmark(self, name: str, cursor: int, epoch: str = "") -> Data:
        """Say how far a follower has read the feed. Returns the furthest `cursor` that it ever has, and its `epoch`."""
        return self._one(
            "POST", "v1", "bookmarks", json={"name": name, "cursor": cursor, "epoch": epoch}, repeatable=True
        )

    def take_lease(self, holder: str, seconds: int = 10) -> Data:
        """Take the right to apply results to Foundry's tokens. While you hold it, the module applies none."""
        return self._one("POST", "v1", "lease", json={"holder": holder, "seconds": seconds}, repeatable=True)

    def give_up_lease(self, holder: str) -> None:
        self._call("DELETE", "v1", "lease", holder, repeatable=True)

    def _one(self, method: str, *steps: str, **parts: Any) -> Data:
        return cast(Data, self._call(method, *steps, **parts))

    def _many(self, field: str, *steps: str) -> list[Data]:
        return cast(list[Data], self._call("GET", *steps)[field])
