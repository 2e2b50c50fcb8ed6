"""The command that runs Tussle on this computer, for messages that say what to type."""

import os
import re

_MENTION = re.compile(r"\btussle (?=(?:serve|pair|module|site|demo|load|table|snare|backup|restore|export|import)\b)")


def with_own_command(message: str) -> str:
    """Someone who runs Tussle from a clone has no `tussle` command. `service/run.py` says what they typed instead."""
    command = os.environ.get("TUSSLE_COMMAND", "tussle")
    return _MENTION.sub(lambda _: f"{command} ", message)
