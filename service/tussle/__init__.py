"""Tussle: old-school wrestling rules, as a library (`tussle.rules`) and a service.

Names are imported on first use, so that `tussle.rules` loads no third-party package.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from tussle.version import VERSION as __version__

if TYPE_CHECKING:
    from tussle.client import Client

__all__ = ["Client", "__version__"]


def __getattr__(name: str) -> object:
    if name == "Client":
        return import_module("tussle.client").Client
    raise AttributeError(f"module 'tussle' has no attribute {name!r}")
