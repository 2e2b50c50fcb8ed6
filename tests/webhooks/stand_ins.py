"""Answers for a `Receiver`, built from Discord's and Slack's documentation. Neither service is ever called."""

import re
from urllib.parse import parse_qs, urlsplit

from tests.support.receiver import Answer


def discord(request):
    if not re.match(r"DiscordBot \(.+, .+\)", request.headers.get("user-agent", "")):
        return Answer(403, body="error code: 1010")
    if request.headers.get("content-type") != "application/json":
        return Answer(400, body={"code": 50035, "message": "Invalid Form Body"})
    content = request.json.get("content", "")
    if not content.strip():
        return Answer(400, body={"code": 50006, "message": "Cannot send an empty message"})
    if len(content.encode("utf-16-le")) > 2 * 2000:
        return Answer(400, body={"code": 50035, "message": "Invalid Form Body"})
    waits = parse_qs(urlsplit(request.path).query).get("wait") == ["true"]
    return Answer(200, body={"id": "1", "content": content}) if waits else Answer(204)


def slack(request):
    if request.headers.get("content-type") != "application/json":
        return Answer(400, body="invalid_payload")
    return Answer(200, body="ok") if request.json.get("text") else Answer(400, body="no_text")


def at_first(answers, then):
    """Gives these answers, one to a request, before it behaves as `then`."""
    left = list(answers)
    return lambda request: left.pop(0) if left else then(request)
