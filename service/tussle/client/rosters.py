"""Reading rosters, keeping the bestiary, and adding creatures from either to an encounter."""

import base64
import uuid
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, cast

from tussle.client.shapes import Data, Reply
from tussle.client.transport import BaseClient
from tussle.readers.saved_names import id_of

_BESTIARY = ("v1", "bestiary")


class RosterRoutes(BaseClient):
    def read_roster(self, source: str | Path, *, ac: str | None = None, system: str | None = None) -> Data:
        """Read stat blocks or a roster, from text or from the file at a `Path`. Nothing is changed.

        The reply has the `creatures`, the same one by one as `combatants`, `notes`, and what was left `unread`.
        """
        body: Data = {"text": source}
        if isinstance(source, Path):
            body = {"file": base64.b64encode(source.read_bytes()).decode("ascii"), "file_name": source.name}
        body |= {"ac": ac, "system": system}
        return cast(Data, self._call("POST", "v1", "rosters", "read", json=body, repeatable=True))

    def add(
        self,
        encounter: str,
        creatures: Iterable[Mapping[str, Any]] = (),
        *,
        saved: Mapping[str, int] | None = None,
        idempotency_key: str | None = None,
    ) -> Reply:
        """Add `creatures` that were read, and so many of each name that is `saved`. A retry never adds them twice."""
        wanted = [{"name": name, "count": count} for name, count in (saved or {}).items()]
        parts: Data = {
            "json": {"creatures": [dict(each) for each in creatures], "saved": wanted},
            "headers": {"Idempotency-Key": idempotency_key or str(uuid.uuid4())},
        }
        return cast(Reply, self._call("POST", "v1", "encounters", encounter, "combatants", repeatable=True, **parts))

    def bestiary(self, search: str = "") -> list[Data]:
        return cast(list[Data], self._call("GET", *_BESTIARY, params={"search": search})["entries"])

    def bestiary_entry(self, name: str) -> Data:
        return cast(Data, self._call("GET", *_BESTIARY, id_of(name)))

    def save_to_bestiary(self, creatures: Iterable[Mapping[str, Any]], *, party: str | None = None) -> Data:
        """Save each creature under its own name, or all as one `party`. The reply names the entries `replaced`."""
        body = {"creatures": [dict(each) for each in creatures], "party": party}
        return cast(Data, self._call("POST", *_BESTIARY, json=body, repeatable=True))

    def delete_from_bestiary(self, name: str) -> None:
        self._call("DELETE", *_BESTIARY, id_of(name))
