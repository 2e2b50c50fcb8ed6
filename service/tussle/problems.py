"""Every way in which the service can turn a request down, apart from the rules' own refusals."""

from typing import Any

PROBLEMS = {
    "not_json": (400, "The body is not JSON"),
    "bad_request": (400, "The request cannot be read"),
    "unauthorized": (401, "The key is missing or wrong"),
    "forbidden": (403, "This key may not do that"),
    "not_found": (404, "There is no such thing"),
    "unknown_encounter": (404, "There is no such encounter"),
    "method_not_allowed": (405, "This route does not take that method"),
    "already_done": (409, "That has been done already"),
    "stale": (409, "The encounter has moved on"),
    "dice_needed": (409, "A physical die has to be rolled"),
    "already_exists": (409, "That name is taken"),
    "too_large": (413, "The body is too large"),
    "invalid_request": (422, "The request is malformed"),
    "unknown_combatant": (422, "There is no such combatant"),
    "ambiguous_name": (422, "More than one combatant has that name"),
    "idempotency_mismatch": (422, "This Idempotency-Key was used for another request"),
    "newer_format": (422, "This was written by a newer release"),
    "odds_too_large": (422, "The odds would take too much work"),
    "not_a_duel": (422, "The clinch has more than two wrestlers"),
    "odds_busy": (429, "Too many odds are being worked out"),
    "rate_limited": (429, "There have been too many requests"),
    "internal_error": (500, "Tussle has a fault"),
    "needs_service": (501, "The built-in engine does not do that"),
    "storage_busy": (503, "The database is locked"),
    "storage_damaged": (503, "The database is damaged"),
    "storage_newer": (503, "The database is from a newer release"),
    "storage_read_only": (503, "The database cannot be written to"),
    "storage_unavailable": (503, "The database cannot be reached"),
    "storage_full": (507, "The disk is full"),
}


class Problem(Exception):
    """`detail` tells a referee what to do; `extras` are added to the problem document."""

    def __init__(self, code: str, detail: str, **extras: Any) -> None:
        super().__init__(detail)
        self.code = code
        self.detail = detail
        self.extras = extras
        self.status, self.title = PROBLEMS.get(code, (409, "The rules forbid that"))


def idempotency_mismatch() -> Problem:
    return Problem("idempotency_mismatch", "This Idempotency-Key came with another request before. Use a new one.")
