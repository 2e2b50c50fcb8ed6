"""What a receiver's answer means. Its text is never stored, because it may quote the secret URL."""

import json
import time
from collections.abc import Mapping
from email.utils import parsedate_to_datetime
from enum import Enum, auto
from typing import Any, NamedTuple

LONGEST_WAIT = 3600.0

_SLACK_PACE = 1.0
_GONE = {"json": (410,), "discord": (401, 404, 410), "slack": (403, 404, 410)}
_BAD_MESSAGE = (400, 413, 415, 422)
_RECEIVERS = {"json": "The receiver", "discord": "Discord", "slack": "Slack"}
_DISCORD_NEEDS_A_THREAD = 220001
_FORUM = "that channel is a forum. Add the webhook again, with ?thread_id= and a post's id after its URL."
_REFUSED = "it does not accept the message. Check the webhook's format, and that the receiver has the right secret."


class Verdict(Enum):
    DELIVERED = auto()
    SKIPPED = auto()  # The filter or the audience left nothing to send.
    FAILED = auto()  # Another attempt may work.
    REJECTED = auto()  # The receiver works, but refuses this message.
    UNSENDABLE = auto()  # Tussle itself will not send it.
    GONE = auto()  # The webhook has been deleted at the receiver's end.


class Outcome(NamedTuple):
    """`wait` is how many seconds the receiver asked Tussle to wait before the next request."""

    verdict: Verdict
    detail: str
    wait: float = 0.0


class Answer(NamedTuple):
    """The headers' names are in lower case, and the body is only its start."""

    status: int
    headers: Mapping[str, str]
    body: bytes = b""


def judge(answer: Answer, webhook_format: str) -> Outcome:
    status, said = answer.status, f"{_RECEIVERS[webhook_format]} answered {answer.status}"
    if 200 <= status < 300:
        return Outcome(Verdict.DELIVERED, f"{said}.", _pace(answer, webhook_format))
    if status in _GONE[webhook_format]:
        return Outcome(Verdict.GONE, f"{said}: the webhook was deleted or blocked there, so it has been switched off.")
    if status in _BAD_MESSAGE:
        is_forum = _fields(answer).get("code") == _DISCORD_NEEDS_A_THREAD
        return Outcome(Verdict.REJECTED, f"{said}: {_FORUM if is_forum else _REFUSED}")
    if 300 <= status < 400:
        return Outcome(Verdict.FAILED, f"{said}, a redirect. Tussle follows none, so give it the final URL.")
    wait = max(_retry_after(answer.headers.get("retry-after", "")), _seconds(_fields(answer).get("retry_after")))
    return Outcome(Verdict.FAILED, f"{said}: too many messages." if status == 429 else f"{said}.", wait)


def _pace(answer: Answer, webhook_format: str) -> float:
    if webhook_format == "discord" and answer.headers.get("x-ratelimit-remaining") == "0":
        return _seconds(answer.headers.get("x-ratelimit-reset-after"))
    return _SLACK_PACE if webhook_format == "slack" else 0.0


def _fields(answer: Answer) -> Mapping[str, Any]:
    try:
        document = json.loads(answer.body)
    except (ValueError, RecursionError):
        return {}
    return document if isinstance(document, dict) else {}


def _retry_after(header: str) -> float:
    try:
        return _seconds(parsedate_to_datetime(header).timestamp() - time.time())
    except (ValueError, OverflowError):
        return _seconds(header)


def _seconds(given: Any) -> float:
    try:
        seconds = float(given)
    except (TypeError, ValueError, OverflowError):
        return 0.0
    return min(seconds, LONGEST_WAIT) if seconds > 0 else 0.0
