"""Acting in encounters, looking at them, and following them."""

import time
import uuid
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, Literal, cast

from tussle.client.errors import TussleError
from tussle.client.shapes import Changes, Data, EncounterState, Event, Reply
from tussle.client.transport import BaseClient, is_temporary

_ENCOUNTERS = ("v1", "encounters")
_POLL_SECONDS = 0.5
_LONG_WORK_SECONDS = 300


class FightRoutes(BaseClient):
    def act(
        self, encounter: str, action: Mapping[str, Any] | str, *, idempotency_key: str | None = None, **beside: Any
    ) -> Reply:
        """Take an action, given as its fields or as a typed line. A retry never takes it twice.

        `beside` is the rest of the request: `combatants`, `rulings`, `dice`, `once`, `if_revision`, `visibility`.
        """
        route, body = ("lines", {"line": action}) if isinstance(action, str) else ("actions", {"action": dict(action)})
        parts: Data = {"json": body | beside, "headers": {"Idempotency-Key": idempotency_key or str(uuid.uuid4())}}
        return cast(Reply, self._call("POST", *_ENCOUNTERS, encounter, route, repeatable=True, **parts))

    def setup(self, encounter: str, combatants: Iterable[Mapping[str, Any]], **beside: Any) -> Reply:
        """Bring combatants into an encounter, or change them."""
        return self.act(encounter, {"type": "setup"}, combatants=[dict(each) for each in combatants], **beside)

    def group(self, encounter: str, actions: Iterable[Mapping[str, Any]], **beside: Any) -> Reply:
        """Take several actions as one revision, with one card and one undo."""
        return self.act(encounter, {"type": "group", "actions": [dict(each) for each in actions]}, **beside)

    def undo(self, encounter: str, **beside: Any) -> Reply:
        return self.act(encounter, {"type": "undo"}, **beside)

    def encounters(self) -> list[Data]:
        """A summary of each encounter, the most recently changed first."""
        found, after = [], ""
        while after is not None:
            page = self._call("GET", *_ENCOUNTERS, params={"after": after, "limit": 1000})
            found += page["encounters"]
            after = page["next"]
        return sorted(found, key=lambda each: each["updated"], reverse=True)

    def encounter(self, encounter: str) -> EncounterState:
        return cast(EncounterState, self._call("GET", *_ENCOUNTERS, encounter))

    def delete_encounter(self, encounter: str) -> None:
        self._call("DELETE", *_ENCOUNTERS, encounter)

    def export_encounter(self, encounter: str) -> Data:
        """The encounter and its log, as one document."""
        return cast(Data, self._call("GET", *_ENCOUNTERS, encounter, "export", timeout=_LONG_WORK_SECONDS))

    def import_encounter(self, encounter: str, document: Mapping[str, Any]) -> Data:
        parts: Data = {"json": dict(document), "timeout": _LONG_WORK_SECONDS}
        return cast(Data, self._call("POST", *_ENCOUNTERS, encounter, "import", **parts))

    def legal(self, encounter: str, actor: str, target: str | None = None) -> list[Data]:
        """What the actor may do now: each offer has a `label`, and an `action` that is ready to send."""
        found = self._call("GET", *_ENCOUNTERS, encounter, "legal", params={"actor": actor, "target": target})
        return cast(list[Data], found["offers"])

    def odds(self, encounter: str, action: Mapping[str, Any], **beside: Any) -> Data:
        """The chances of an action, which is not taken."""
        return self._odds(encounter, "odds", json={"action": dict(action), **beside})

    def duel_odds(self, encounter: str, actor: str, target: str, **fields: Any) -> Data:
        return self._odds(encounter, "odds", "duel", json={"actor": actor, "target": target, **fields})

    def pile_odds(self, encounter: str, target: str, **fields: Any) -> Data:
        return self._odds(encounter, "odds", "pile", json={"target": target, **fields})

    def _odds(self, *steps: str, json: Data) -> Data:
        return cast(Data, self._call("POST", *_ENCOUNTERS, *steps, json=json, repeatable=True))

    def log(self, encounter: str, after: int = 0) -> Iterator[Reply]:
        """Every reply after that revision, oldest first, fetched a page at a time."""
        while True:
            page = self._call("GET", *_ENCOUNTERS, encounter, "log", params={"after": after})
            yield from page["entries"]
            if not page["more"]:
                return
            after = page["entries"][-1]["revision"]

    def log_entry(self, encounter: str, revision: int) -> Reply:
        return cast(Reply, self._call("GET", *_ENCOUNTERS, encounter, "log", revision))

    def changes(self, after: int | Literal["now"] = 0, limit: int | None = None, epoch: str | None = None) -> Changes:
        """One page of the campaign's feed. Give the `epoch` that came with the cursor."""
        return cast(
            Changes, self._call("GET", "v1", "changes", params={"after": after, "limit": limit, "epoch": epoch})
        )

    def follow(
        self,
        encounter: str | None = None,
        *,
        after: int | None = None,
        seconds: float | None = None,
        epoch: str | None = None,
        on_resync: Callable[[], object] = lambda: None,
    ) -> Iterator[Reply]:
        """Yield each new reply of one encounter, or of all. It starts now, or at the cursor given as `after`.

        If the service is down, it waits and misses nothing. It runs for `seconds`, or forever by default.
        `on_resync` is called when what it follows has changed with no reply: the database was restored or replaced,
        or the encounter was deleted or imported. With a cursor from an earlier run, give its `epoch` too.
        """
        if after is None:
            now = self.changes("now")
            after, epoch = now["cursor"], now.get("epoch")
        pages = self._pages(after, epoch, time.monotonic() + (float("inf") if seconds is None else seconds))
        return _replies_in(pages, encounter, on_resync)

    def events(self, encounter: str | None = None, **following: Any) -> Iterator[Event]:
        """Like `follow`, but yields single events, each with the `encounter`, `revision` and `cursor` of its reply."""
        return (
            event | {"encounter": reply["encounter"], "revision": reply["revision"], "cursor": reply["cursor"]}
            for reply in self.follow(encounter, **following)
            for event in reply["events"]
        )

    def _pages(self, cursor: int, epoch: str | None, deadline: float) -> Iterator[tuple[Changes, bool]]:
        """Each page of the feed, and whether the feed has gone back since the page before."""
        while True:
            try:
                page = self.changes(cursor, epoch=epoch)
            except TussleError as error:
                if not is_temporary(error):
                    raise
            else:
                yield page, epoch not in (None, page.get("epoch")) or page["cursor"] < cursor
                cursor, epoch = page["cursor"], page.get("epoch")  # The first release's service has no epoch.
                if page["more"]:
                    continue
            if (left := deadline - time.monotonic()) <= 0:
                return
            time.sleep(min(left, _POLL_SECONDS))


def _replies_in(
    pages: Iterable[tuple[Changes, bool]], encounter: str | None, on_resync: Callable[[], object]
) -> Iterator[Reply]:
    for page, has_gone_back in pages:
        if has_gone_back or any(encounter in (None, each) for each in (*page["deleted"], *page.get("imported", ()))):
            on_resync()
        yield from (reply for reply in page["changes"] if encounter in (None, reply["encounter"]))
